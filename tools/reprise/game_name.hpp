#pragma once

#include <string>
#include <string_view>

// A folder's name, which may be any text, in the forms that a new game's files need.
namespace reprise::tool {

/// For the program's file and the CMake project: lower case, with nothing that a shell or a build tool would read.
[[nodiscard]] std::string program_name(std::string_view name);

/// What goes between the quotes of a C++ string that holds `text`.
[[nodiscard]] std::string escaped_for_cpp(std::string_view text);

/// One line of Markdown that shows `text`.
[[nodiscard]] std::string escaped_for_markdown(std::string_view text);

/// One word for this system's shell.
[[nodiscard]] std::string shell_word(std::string_view text);

} // namespace reprise::tool
