#include "gate/rules/game.hpp"

#include <reprise/actor/controller.hpp>
#include <reprise/actor/ghost.hpp>
#include <reprise/core/text.hpp>
#include <reprise/nav/system.hpp>

#include "gate/rules/gear.hpp"
#include "gate/rules/parts.hpp"

namespace gate {

Game make_game() {
    Schedule schedule = Schedule::automatic();
    // See how things stand.
    schedule_attempts(schedule);
    schedule_referee(schedule);
    schedule_survey(schedule);
    schedule_perception(schedule);
    // Decide.
    schedule_pilot(schedule);
    schedule_minds(schedule);
    schedule.add<actor::Controllers<actor::Cutscene>, actor::Controllers<actor::Ghost>>();
    // Act.
    schedule_recording(schedule);
    schedule_intruders(schedule);
    schedule_gear(schedule);
    schedule_guards(schedule);
    schedule.add<nav::System>();
    return {"gate", schedule};
}

std::string default_content_folder() {
    return GATE_CONTENT_FOLDER;
}

Result<Content> load_content(const std::string& folder) {
    Content content;
    add_guard_instructions(content);
    add_intruder_instructions(content);
    add_court_maps(content);
    return read_text(folder + "/" + sentry_file)
        .and_then([&](const std::string& text) { return add_minds(content, text); })
        .and_then([&] { return read_text(folder + "/" + opening_file); })
        .and_then([&](const std::string& text) { return actor::Timeline::add_to(content, opening_file, text); })
        .and_then([&](auto) { return add_gear(content, folder); })
        .map([&] { return content; });
}

std::string summary(const World& world) {
    int guards = 0;
    world.each<Guard>([&](Entity, const Guard&) { ++guards; });
    const auto& score = world.resource<Score>();
    return "guards " + std::to_string(guards) + ", through the gate " + std::to_string(score.through) + ", caught " +
           std::to_string(score.caught) + ", possession swaps " + std::to_string(score.swaps);
}

} // namespace gate
