#pragma once

#include <reprise/fsm/detail/environment.hpp>

namespace reprise::fsm {

/// A machine outside any world, whose `Context` is any object. Its clock counts calls of `act`.
template <class Context>
class Standalone {
public:
    /// It starts on the first call that drives it. `context` must outlive it.
    Standalone(Content content, Ref<InstructionSet> instructions, Context& context)
        : content_(std::move(content)), own_{Machine(instructions)}, context_(&context) {}

    /// See `Machines`.
    void act() {
        own_.clock += acted_ ? 1 : 0;
        acted_ = true;
        detail::act(environment(), {});
    }
    void transit(std::string_view state) { perform({detail::Step::transit}, state); }
    void push(std::string_view state) { perform({detail::Step::push}, state); }
    void pop() { perform({detail::Step::pop}); }
    void use(Ref<InstructionSet> instructions) { perform({detail::Step::use, 0, instructions}); }
    bool deliver(const Payload& message) { return perform({detail::Step::deliver, 0, {}, message}); }

    /// See `Machine`.
    [[nodiscard]] std::string_view state() const { return own_.machine.state(content_); }
    [[nodiscard]] bool in(std::string_view state) const { return own_.machine.in(state, content_); }
    [[nodiscard]] const Machine& machine() const { return own_.machine; }

    /// The faults since the last call, up to 256 of them.
    [[nodiscard]] std::vector<std::string> take_faults() { return std::exchange(own_.faults, {}); }

private:
    [[nodiscard]] detail::Environment environment() {
        return {&reprise::detail::content_tag<Self<Context>>, context_, &content_, &calls_, nullptr, &own_};
    }
    bool perform(const detail::Request& request, std::string_view state = {}) {
        return detail::perform(environment(), {}, request, state);
    }

    Content content_;
    detail::StandaloneState own_;
    Context* context_;
    bool acted_ = false;
    detail::CallStack calls_;
};

} // namespace reprise::fsm
