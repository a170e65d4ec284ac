// Training mode, without a display. It stays outside the world: it only gives input, reads, clones and restores.
#pragma once

#include <reprise/harness/match.hpp>

#include "rules/components.hpp"

namespace duel {

/// What the fighter that the trainee does not control is doing.
enum class Dummy : std::uint8_t {
    stands,
    crouches,
    blocks,
    free,      ///< Whatever `--p2` gives it: the bot, a trace or a second person.
    recording, ///< The trainee's pad drives it.
    playing,   ///< It repeats the recording, mirrored to the way that it faces.
};

class Training {
public:
    static constexpr std::size_t slots = 3;
    /// A recording stops by itself at this length.
    static constexpr std::size_t max_recorded_ticks = 3600;

    /// `reset` comes back to the match's present state. It takes over the bots' seats.
    /// The match must outlive this.
    explicit Training(harness::Match& match);

    /// Simulates one tick, unless it is paused. `pad` is the trainee's, and `second` that of a second person.
    Result<> step(input::Pad pad, input::Pad second = {});

    void toggle_pause() { paused_ = !paused_; }
    /// Pauses, and lets the next `step` through.
    void step_once() { paused_ = steps_once_ = true; }

    /// Precondition: `slot < slots`.
    void save(std::size_t slot);
    /// These fail while a replay is being recorded, and `load` also for an empty slot. Playback starts over.
    Result<> load(std::size_t slot);
    Result<> reset() { return restore(start_); }

    /// `recording` starts a new recording, and `playing` starts at its beginning.
    void set_dummy(Dummy dummy);
    /// Gives the trainee the other fighter.
    void switch_sides() { trainee_ = 1 - trainee_; }

    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] Dummy dummy() const { return dummy_; }
    [[nodiscard]] int trainee() const { return trainee_; }
    [[nodiscard]] std::size_t recorded_ticks() const { return recording_.size(); }
    /// The trainee's, after the latest hit or block.
    [[nodiscard]] std::optional<Tick> advantage() const { return advantage_; }

private:
    Result<> restore(const World& world);
    [[nodiscard]] Controls dummy_controls(input::Pad pad, input::Pad second);
    [[nodiscard]] input::Pad blocking_pad() const;

    harness::Match* match_;
    World start_;
    std::array<std::optional<World>, slots> slots_;
    std::vector<input::Pad> recording_; ///< With right as forward.
    std::array<bool, 2> is_bot_{};
    std::size_t played_ = 0;
    Dummy dummy_ = Dummy::stands;
    int trainee_ = 0;
    bool paused_ = false;
    bool steps_once_ = false;
    std::optional<Tick> advantage_;
};

} // namespace duel
