#pragma once

#include <reprise/fsm/detail/host.hpp>

namespace reprise::fsm {

/// A machine outside any world, whose `Context` is any object. Its clock counts calls of `act`.
template <class Context>
class Standalone {
public:
    /// It starts on the first call that drives it. `context` must outlive it.
    Standalone(Content content, Ref<InstructionSet> instructions, Context& context)
        : content_(std::move(content)), machine_(instructions), context_(&context) {}

    /// See `Machines`.
    void act() {
        clock_ += acted_ ? 1 : 0;
        acted_ = true;
        detail::act(host(), {{}, &machine_, clock_});
    }
    void transit(std::string_view state) { perform({detail::Step::transit}, state); }
    void push(std::string_view state) { perform({detail::Step::push}, state); }
    void pop() { perform({detail::Step::pop}); }
    void use(Ref<InstructionSet> instructions) { perform({detail::Step::use, 0, instructions}); }
    bool deliver(const Payload& message) { return perform({detail::Step::deliver, 0, {}, message}); }

    /// See `Machine`.
    [[nodiscard]] std::string_view state() const { return machine_.state(content_); }
    [[nodiscard]] bool in(std::string_view state) const { return machine_.in(state, content_); }
    [[nodiscard]] const Machine& machine() const { return machine_; }

    /// The faults since the last call, up to 256 of them.
    [[nodiscard]] std::vector<std::string> take_faults() { return std::exchange(faults_, {}); }

private:
    [[nodiscard]] detail::Host host() {
        return {&reprise::detail::content_tag<Self<Context>>, context_, &content_, &activity_, nullptr, &faults_};
    }
    bool perform(const detail::Request& request, std::string_view state = {}) {
        return detail::perform(host(), {{}, &machine_, clock_}, request, state);
    }

    Content content_;
    Machine machine_;
    Context* context_;
    Tick clock_ = 0;
    bool acted_ = false;
    detail::Activity activity_;
    std::vector<std::string> faults_;
};

} // namespace reprise::fsm
