#include "fsm/run.hpp"

namespace reprise::fsm {
namespace {

detail::Run& run_of(detail::Turn* turn) {
    return *static_cast<detail::Run*>(turn);
}

std::string_view name_of(const detail::State* state) {
    return state != nullptr ? state->name : std::string_view();
}

} // namespace

std::string_view Control::state() const {
    return run_of(turn_).leaf().name;
}

bool Control::in(std::string_view name) const {
    const detail::Run& run = run_of(turn_);
    const detail::State* state = run.program().find(name_id(name));
    return state != nullptr && run.leaf().within(*state);
}

std::string_view Control::from() const {
    const detail::Run& run = run_of(turn_);
    return name_of(run.change_ != nullptr ? run.change_->from : nullptr);
}

std::string_view Control::to() const {
    const detail::Run& run = run_of(turn_);
    return name_of(run.change_ != nullptr ? run.change_->to : nullptr);
}

Tick Control::elapsed() const {
    const detail::Run& run = run_of(turn_);
    const detail::State& state = run.handling_ != nullptr ? *run.handling_ : run.leaf();
    return run.now - detail::Memory::timer(*run.current, run.base(), state).entered;
}

void Control::set_timeout(Tick ticks) const {
    detail::Run& run = run_of(turn_);
    if (run.change_ != nullptr && run.change_->on_the_way) {
        run.change_->timeout = ticks;
        return;
    }
    const detail::State& state = run.handling_ != nullptr ? *run.handling_ : run.leaf();
    Machine& machine = run.writable();
    const Tick entered = detail::Memory::timer(machine, run.base(), state).entered;
    detail::Memory::set_timer(machine, run.base(), state, {entered, std::max(entered, run.timer_for(ticks).deadline)});
    detail::Memory::update_due(machine, run.base(), run.leaf());
}

void Control::transit(std::string_view name) const {
    run_of(turn_).request({detail::Step::transit, 0, {}, cause()}, name);
}

void Control::push(std::string_view name) const {
    run_of(turn_).request({detail::Step::push, 0, {}, cause()}, name);
}

void Control::pop() const {
    run_of(turn_).request({detail::Step::pop, 0, {}, cause()});
}

void Control::use(Ref<InstructionSet> instructions) const {
    run_of(turn_).request({detail::Step::use, 0, instructions, cause()});
}

} // namespace reprise::fsm
