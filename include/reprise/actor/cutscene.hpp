#pragma once

#include <reprise/actor/seat.hpp>

namespace reprise::actor {
namespace detail {

/// One item of the file's `steps`.
struct TimelineStep {
    Payload command;          ///< What it sends on each of its ticks, or once if it has none; may be empty.
    Options options;          ///< For the command.
    std::uint64_t inform = 0; ///< The `Type::id` of the inform that ends it, or 0.
    Tick ticks = 0;           ///< How long it lasts at most. With an inform, 0 means no limit.
};

struct CutsceneSenses {
    ReadContent content;
    Faults faults;
};
REPRISE_BUNDLE(CutsceneSenses, content, faults);

} // namespace detail

/// The script of a cutscene, for one actor. It is content.
class Timeline {
public:
    /// Adds the timeline in the JSON `text` to `content`, whose instruction sets must know its commands and informs.
    /// Fails with every problem in it.
    static Result<Ref<Timeline>> add_to(Content& content, std::string_view name, std::string_view text);

    // The rest is no promise to users.
    /// Finds every problem that the file shows without its game, and gives the number of steps. With a catalogue, that
    /// includes the names of commands, informs and fields.
    [[nodiscard]] static Result<std::size_t>(check)(const Json& json, const fsm::Catalogue* catalogue = nullptr);
    /// For `Content`.
    [[nodiscard]] reprise::detail::ItemFacts item_facts(const Content& content) const;

private:
    friend struct Cutscene;

    std::vector<detail::TimelineStep> steps_;
};

/// A controller, run by `Controllers<Cutscene>`, that plays a timeline on the actor's clock and then detaches itself.
/// If its timeline is not in the content, it detaches at once, with a fault.
struct Cutscene {
    /// See `Controllers`.
    using Senses = detail::CutsceneSenses;

    Ref<Timeline> timeline;
    std::uint32_t step = 0; ///< The current step. Set it to the number of steps, or more, to skip the rest.
    Tick waited = 0;        ///< The ticks spent in that step.

    /// See `Controllers`.
    void decide(Seat seat, const Senses& senses);
    static std::string reprise_name() { return "reprise.Cutscene"; }
};
REPRISE_FIELDS(Cutscene, timeline, step, waited);

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_TYPE(reprise::actor::Cutscene);
