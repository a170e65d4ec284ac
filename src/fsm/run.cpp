#include "fsm/run.hpp"

namespace reprise::fsm::detail {
namespace {

constexpr Payload no_cause;

} // namespace

void* locate(Turn& turn, const reprise::detail::Component& component, reprise::detail::Column*& column) {
    const auto found = component.find(turn.entity);
    if (found.column == nullptr)
        return component.missing(turn.entity);
    column = found.column;
    turn.row = found.row;
    return nullptr;
}

Run::Run(const Host& host)
    : Turn{host.access, {}, &no_cause}, host_(&host), outer_(std::exchange(host.activity->innermost, this)) {}

Run* Run::running(const Host& host, const Machine* machine) {
    Run* run = host.activity->innermost;
    while (run != nullptr && run->current != machine)
        run = run->outer_;
    return run;
}

void Run::look_up_instructions() {
    instructions_ = current->instructions();
    program_ = Program::of(instructions_, *host_->content);
    if (program_ == nullptr && instructions_)
        fault("the content has no such instruction set");
    if (program_ != nullptr && program_->tag != host_->tag)
        program_ = nullptr;
}

void Run::fault(std::string_view problem) const {
    constexpr std::size_t most_kept = 256;
    const std::string name = json_quote(current->instructions().to_stored(*host_->content));
    if (host_->world != nullptr)
        host_->world->faults.report(format("machine {} of entity {}: {}", name, to_string(entity), problem));
    else if (host_->faults->size() < most_kept)
        host_->faults->push_back(format("machine {}: {}", name, problem));
}

Machine& Run::writable() {
    if (host_->world == nullptr)
        return const_cast<Machine&>(*current); // It belongs to a `Standalone` that is being changed.
    if (machines_ == nullptr)
        static_cast<void>(locate(*this, ComponentOf<Machine>::in(host_->world->machines), machines_));
    return machines_->write<Machine>(row);
}

bool Run::call(const Hook& hook, const State& state) {
    if (hook.call == nullptr)
        return false;
    std::uint8_t* data = nullptr;
    if (hook.writes)
        data = Memory::bytes(writable()).data() + base() + state.data_at;
    else if (state.end != state.data_at) // Its handler is const.
        data = const_cast<std::uint8_t*>(Memory::bytes(*current).data()) + base() + state.data_at;
    handling_ = &state;
    bool outcome = false;
    guarded([&] { outcome = hook.call(*this, hook.closure.get(), data); });
    handling_ = nullptr;
    if (hook.writes)
        make_canonical(*state.behaviour.type, data);
    return outcome;
}

void Run::act_in_full() {
    start();
    end_timeouts();
    for (const State* state : leaf().path)
        if (follow_rules(*state, 0))
            break;
    settle();
    for (const State* state : leaf().path)
        if (requested == 0)
            call(state->behaviour.update, *state);
    settle();
}

// Each round ends one timer, and a new one lasts at least a tick.
void Run::end_timeouts() {
    static const Payload timeout = Timeout{};
    while (Memory::due(*current) <= now && now != never) {
        Machine& machine = writable();
        const State& state = **std::find_if(leaf().path.begin(), leaf().path.end(), [&](const State* level) {
            return Memory::timer(machine, base(), *level).deadline <= now;
        });
        Memory::set_timer(machine, base(), state, {Memory::timer(machine, base(), state).entered, never});
        Memory::update_due(machine, base(), leaf());
        offer(state, timeout);
        settle();
    }
}

bool Run::follow_rules(const State& state, std::uint64_t message) {
    for (const Rule& rule : state.rules) {
        if (rule.message == message && (rule.guard.call == nullptr || call(rule.guard, state))) {
            request(
                {rule.step, name_id(rule.target), {}, *cause, rule.effect.call != nullptr ? &rule.effect : nullptr});
            return true;
        }
    }
    return false;
}

bool Run::offer(const State& state, const Payload& message) {
    const Payload* outer_cause = std::exchange(cause, &message);
    const int before = requested;
    bool handled = false;
    for (const Handler& handler : state.behaviour.handlers)
        if (handler.message == message.type_id() && !handled)
            handled = call(handler.hook, state);
    handled = requested != before || follow_rules(state, message.type_id()) || handled;
    cause = outer_cause;
    return handled;
}

bool Run::bubble(const Payload& message) {
    const std::vector<const State*>& path = leaf().path;
    return message.type_id() != 0 &&
           std::any_of(path.rbegin(), path.rend(), [&](const State* state) { return offer(*state, message); });
}

bool Run::deliver(const Payload& message) {
    const bool handled = bubble(message);
    settle();
    return handled;
}

void Run::request(Request request) {
    if (requested == max_chain)
        fault(format("more than {} changes follow from one another, so the rest are dropped", max_chain));
    if (requested++ >= max_chain)
        return;
    if (request.step == Step::use) {
        const Program* wanted = Program::of(request.instructions, *host_->content);
        if (wanted == nullptr || wanted->tag != host_->tag)
            return fault(format("cannot use {}: it is no instruction set for this kind of machine",
                                json_quote(request.instructions.to_stored(*host_->content))));
        coming_ = wanted;
    }
    request.run = this;
    host_->activity->requests.push_back(request);
}

void Run::request(Request named, std::string_view name) {
    const Program& program = coming_ != nullptr ? *coming_ : *program_;
    named.state = name_id(name);
    if (program.find(named.state) != nullptr)
        request(named);
    else
        fault(program.no_such_state(name));
}

void Run::settle() {
    if (requested == 0)
        return;
    std::vector<Request>& requests = host_->activity->requests;
    for (;;) {
        const auto next =
            std::find_if(requests.begin(), requests.end(), [&](const Request& each) { return each.run == this; });
        if (next == requests.end())
            break;
        const Request request = *next;
        requests.erase(next);
        cause = &request.cause;
        carry_out(request);
        cause = &no_cause;
    }
    requested = 0;
    coming_ = nullptr;
}

} // namespace reprise::fsm::detail
