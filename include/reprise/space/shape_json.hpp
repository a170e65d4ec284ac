#pragma once

#include <optional>

#include <reprise/core/json.hpp>
#include <reprise/space/shapes.hpp>

namespace reprise::space {

/// Reads a shape from the keys of `object`, such as `{"kind": "capsule", "points": [[0, 0], [8, 0]], "radius": 2}`.
/// The keys are those of `Shape`, and `"degrees"` turns the shape about the middle of its bounds. If the shape is
/// wrong, this reports why under the reader's subject and gives nothing. The object may have further keys of the
/// caller's, who then calls `reject_unknown_keys`.
[[nodiscard]] std::optional<Shape> read_shape(ObjectReader& object);

} // namespace reprise::space
