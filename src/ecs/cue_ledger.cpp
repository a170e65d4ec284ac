#include "ecs/cue_ledger.hpp"

#include <reprise/core/hash.hpp>

#include "ecs/world_core.hpp"

namespace reprise::detail {
namespace {

std::uint64_t identity_in_tick(const CueKey& key) {
    return combine(combine(key.type, key.key), key.occurrence);
}

/// Gives `event` a copy of a cue of its type.
void copy_cue(CueEvent& event, const void* cue) {
    if (event.type->size <= CueEvent::max_bytes)
        event.payload = {*event.type, cue};
    else
        event.large = std::make_shared<const Value>(*event.type, cue);
}

} // namespace

void emit_cue(WorldCore& world, const Type& type, const void* cue, std::uint64_t key) {
    Backlog* backlog = world.dispatcher.lane().backlog;
    if (backlog == nullptr)
        return world.cues.emit(world.key_tick(), type, cue, key);
    CueEvent event{.type = &type};
    copy_cue(event, cue);
    backlog->push([&world, event, key] { emit_cue(world, *event.type, event.data(), key); });
}

// The vectors start with room for a busy tick, so that the first one, minutes into a match, does not allocate.
CueLedger::CueLedger() {
    constexpr std::size_t usual = 64;
    for (std::vector<CueEvent>* events : {&emitted_, &outbox_, &polled_})
        events->reserve(usual);
    merged_.reserve(usual);
    unconfirmed_.reserve(usual);
}

CueKey CueLedger::next_key(Tick tick, const Type& type, std::uint64_t key, bool for_view) {
    return {tick, occurrences_[combine(type.id + (for_view ? 1 : 0), key)]++, type.id, key};
}

void CueLedger::emit(Tick tick, const Type& type, const void* cue, std::uint64_t key) {
    copy_cue(emitted_.emplace_back(CueEvent{CueState::predicted, next_key(tick, type, key, false), &type}), cue);
}

std::vector<CueLedger::Entry>::iterator CueLedger::first_from(Tick tick) {
    return std::partition_point(unconfirmed_.begin(), unconfirmed_.end(),
                                [&](const Entry& entry) { return entry.event.key.tick < tick; });
}

void CueLedger::count_step() {
    // An application that never polls, such as a server, must not use ever more memory.
    constexpr int most_unpolled_steps = 600;
    if (++unpolled_steps_ > most_unpolled_steps) {
        lost_ += outbox_.size();
        outbox_.clear();
        unpolled_steps_ = 1;
    }
}

void CueLedger::end_tick(Tick tick) {
    // Online, history outlasts confirmation, so a tick whose cues have been confirmed can be simulated again.
    if (tick >= 0 && tick < confirmed_before_)
        emitted_.clear();
    const auto first = first_from(tick);
    const auto last = first_from(tick + 1);
    merged_.clear();
    positions_.clear();
    for (const CueEvent& event : emitted_) {
        merged_.push_back({event});
        if (first != last)
            positions_[identity_in_tick(event.key)] = merged_.size();
    }
    for (auto earlier = first; earlier != last; ++earlier) {
        if (const std::size_t position = positions_.find(identity_in_tick(earlier->event.key)); position != 0)
            merged_[position - 1].reported = earlier->reported;
        else if (earlier->reported)
            merged_.push_back({earlier->event, Status::gone, true});
    }
    unconfirmed_.insert(unconfirmed_.erase(first, last), merged_.begin(), merged_.end());
    emitted_.clear();
    occurrences_.clear();
}

void CueLedger::rewind(Tick tick) {
    for (auto entry = first_from(tick); entry != unconfirmed_.end(); ++entry)
        if (entry->status == Status::emitted)
            entry->status = Status::rewound;
}

void CueLedger::report(const Entry& entry, CueState state) {
    outbox_.emplace_back(entry.event).state = state;
}

void CueLedger::confirm_before(Tick tick) {
    tick = confirmed_before_ = std::max(tick, confirmed_before_);
    const auto last = first_from(tick);
    for (auto entry = unconfirmed_.begin(); entry != last; ++entry) {
        if (!entry->reported)
            report(*entry, CueState::predicted);
        report(*entry, entry->status == Status::gone ? CueState::cancelled : CueState::confirmed);
    }
    unconfirmed_.erase(unconfirmed_.begin(), last);
}

void CueLedger::cancel_unconfirmed() {
    for (const Entry& entry : unconfirmed_)
        if (entry.reported)
            report(entry, CueState::cancelled);
    unconfirmed_.clear();
}

void CueLedger::inherit(CueLedger& earlier) {
    earlier.cancel_unconfirmed();
    outbox_ = std::move(earlier.outbox_);
    lost_ = earlier.lost_;
}

std::span<const CueEvent> CueLedger::poll() {
    for (Entry& entry : unconfirmed_) {
        if (entry.status == Status::gone) {
            report(entry, CueState::cancelled);
        } else if (entry.status == Status::emitted && !entry.reported) {
            report(entry, CueState::predicted);
            entry.reported = true;
        }
    }
    std::erase_if(unconfirmed_, [](const Entry& entry) { return entry.status == Status::gone; });
    polled_.assign(outbox_.begin(), outbox_.end());
    outbox_.clear();
    unpolled_steps_ = 0;
    return polled_;
}

} // namespace reprise::detail
