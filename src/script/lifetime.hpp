#pragma once

#include "script/pulses.hpp"

// How states, scopes and instances begin and end. lifetime.cpp explains the two phases of an end.
namespace reprise::script::detail {

/// Does nothing unless the state is idle and `owner` is open.
void begin_state(Run& run, const CompiledNode& node, Owner& owner);
/// Does nothing unless the state is active. `last_output`, if given, is pulsed after those of its end.
void end_state(Run& run, const CompiledNode& node, Outcome outcome, Index last_output = no_index);

inline void finish(Run& run, const CompiledNode& node) {
    end_state(run, node, Outcome::finished);
}

/// Opens a state's inner scope, and pulses an output in it.
void open_inner(Run& run, const CompiledNode& node, unsigned output);
/// Aborts all that a state's inner scope owns.
void close_inner(Run& run, const CompiledNode& node);

/// Pulses the unnamed entries, unless the instance has started already.
void start_instance(Run& run);
/// Starts the instance if need be, and pulses the entries with this name. False if there are none.
bool pulse_named_entry(Run& run, std::uint64_t name);
void stop_instance(Run& run);
/// Only the silent phase of `stop_instance`, for use within the silent phase of another end, which does the rest.
void deactivate_instance(Run& run);
/// Ends an instance that has passed a limit, with a fault and without another pulse.
void abandon_instance(Run& run, std::string_view limit);

} // namespace reprise::script::detail
