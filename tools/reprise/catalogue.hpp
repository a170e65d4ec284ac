#pragma once

#include <functional>

#include <reprise/fsm/catalogue.hpp>

#include "file_kinds.hpp"

namespace reprise::tool {

/// Checks a JSON file that names a game's types. `check` gives the summary of a good one. Its catalogue is the one that
/// `--catalogue` names, or else the nearest `catalogue.json` beside or above the file, or else null.
Result<Checked>
check_with_catalogue(const SourceFile& file,
                     const std::function<Result<std::string>(const Json&, const fsm::Catalogue*)>& check);

/// The nearest `catalogue.json` beside or above the file; empty if there is none.
std::string nearest_catalogue(const std::string& path);

/// Such as `1 state` or `2 states`.
std::string counted(std::size_t count, std::string_view noun);

} // namespace reprise::tool
