#pragma once

#include <reprise/core/detail/catalogue.hpp>

namespace reprise::fsm {

/// The types that a game's files and tools may name, by section.
using reprise::detail::Catalogue;
/// Reads JSON into a value of a described type.
using reprise::detail::read_fields;

} // namespace reprise::fsm
