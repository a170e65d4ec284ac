#pragma once

#include <reprise/ecs/world.hpp>

#include "core/internal/decoder.hpp"
#include "core/internal/encoder.hpp"

// A tick's input as what changed since the tick before, so that an idle tick takes one byte.
namespace reprise::detail {

/// `previous` is null for the first tick of a run, which stands alone.
void write_input(Encoder& out, const TickInput& input, const TickInput* previous);

/// Changes `input` from the previous tick's, or from blank for the first of a run, to this tick's. It passes over
/// the events that the game of `world` has dropped.
void read_input(Decoder& in, const World& world, TickInput& input);

} // namespace reprise::detail
