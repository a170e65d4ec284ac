// The parts of the rules, each from a file of its own. game.cpp puts them in order.
#pragma once

#include <reprise/actor/cutscene.hpp>
#include <reprise/ai/tree.hpp>
#include <reprise/ecs/schedule.hpp>

#include "gate/rules/commands.hpp"

namespace gate {

inline constexpr const char* sentry_file = "sentry.tree.json";
inline constexpr const char* opening_file = "opening.timeline.json";

inline constexpr Ref<fsm::InstructionSet> guard_instructions("guard");
inline constexpr Ref<fsm::InstructionSet> intruder_instructions("intruder");
inline constexpr Ref<ai::Tree> sentry_mind(sentry_file);
inline constexpr Ref<ai::Tree> hound_mind("hound");

/// The blackboard of both kinds of guard.
struct Suspicion {
    int false_alarms = 0;
};
REPRISE_FIELDS(Suspicion, false_alarms);

void add_guard_instructions(Content& content);
void add_intruder_instructions(Content& content);
void add_court_maps(Content& content);
/// Call it after the instruction sets have been added.
[[nodiscard]] Result<> add_minds(Content& content, std::string_view sentry_text);

void schedule_attempts(Schedule& schedule);
void schedule_referee(Schedule& schedule);
void schedule_survey(Schedule& schedule);
void schedule_perception(Schedule& schedule);
void schedule_pilot(Schedule& schedule);
void schedule_minds(Schedule& schedule);
void schedule_recording(Schedule& schedule);
void schedule_intruders(Schedule& schedule);
void schedule_guards(Schedule& schedule);

} // namespace gate
