#include "training/training.hpp"

#include <utility>

#include "rules/game.hpp"
#include "training/advantage.hpp"

namespace duel {
namespace {

bool is_in_hitstop(const World& world) {
    return world.entities().frozen(fighter_entity(world, 0)) || world.entities().frozen(fighter_entity(world, 1));
}

} // namespace

Training::Training(harness::Match& match) : match_(&match), start_(match.world().clone()) {
    for (const int player : {0, 1}) {
        is_bot_[player] = match.source(player) == harness::Source::bot;
        if (is_bot_[player])
            match.take_over(player);
    }
    if (!is_bot_[1])
        dummy_ = Dummy::free;
}

Result<> Training::step(input::Pad pad, input::Pad second) {
    if (!std::exchange(steps_once_, false) && paused_)
        return {};
    TickInput& input = match_->input();
    input.held<Controls>(trainee_) = dummy_ == Dummy::recording ? Controls{} : Controls{pad, is_bot_[0]};
    input.held<Controls>(1 - trainee_) = dummy_controls(pad, second);

    const World& world = match_->world();
    const bool was_in_hitstop = is_in_hitstop(world);
    return match_->step().map([&] {
        if (!was_in_hitstop && is_in_hitstop(world))
            advantage_ = frame_advantage(world, trainee_);
    });
}

Controls Training::dummy_controls(input::Pad pad, input::Pad second) {
    const Facing facing = fighter_of(match_->world(), 1 - trainee_).facing;
    switch (dummy_) {
    case Dummy::stands: break;
    case Dummy::crouches: return {input::keys::down};
    case Dummy::blocks: return {oriented(blocking_pad(), facing)};
    case Dummy::free: return {second, is_bot_[1]};
    case Dummy::recording:
        recording_.push_back(oriented(pad, facing));
        if (recording_.size() == max_recorded_ticks)
            set_dummy(Dummy::stands);
        return {pad};
    case Dummy::playing:
        if (!recording_.empty())
            return {oriented(recording_[played_++ % recording_.size()], facing)};
    }
    return {};
}

input::Pad Training::blocking_pad() const {
    const Fighter& attacker = fighter_of(match_->world(), trainee_);
    const Move* move = match_->world().content().find(attacker.move);
    const bool is_overhead = move != nullptr && move->attack && move->attack->height == Height::overhead;
    return is_overhead ? input::keys::left : input::keys::down_left;
}

void Training::save(std::size_t slot) {
    REPRISE_EXPECTS(slot < slots, "there is no such slot");
    slots_[slot] = match_->world().clone();
}

Result<> Training::load(std::size_t slot) {
    REPRISE_EXPECTS(slot < slots, "there is no such slot");
    const std::optional<World>& saved = slots_[slot];
    return saved ? restore(*saved) : fail("slot " + std::to_string(slot + 1) + " is empty");
}

Result<> Training::restore(const World& world) {
    return match_->restore(world).map([&] {
        played_ = 0;
        advantage_.reset();
    });
}

void Training::set_dummy(Dummy dummy) {
    dummy_ = dummy;
    played_ = 0;
    if (dummy == Dummy::recording)
        recording_.clear();
}

} // namespace duel
