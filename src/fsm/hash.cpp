#include "core/internal/content_hash.hpp"
#include "core/internal/digester.hpp"
#include "fsm/internal/state_names.hpp"
#include "fsm/program.hpp"

// An instruction set is hashed as it was compiled, so one from a file and one from code are treated alike, and the form
// of the file cannot count. The game's functions cannot be hashed, only the described values that they belong to. Saves
// hold the result, so what goes into it may never change.
namespace reprise::fsm {
namespace detail {
namespace {

using reprise::detail::combine;
using reprise::detail::Digester;
using reprise::detail::hash_settings;

std::uint64_t hash_hook(const Hook& hook, const Content& content) {
    return hook.call != nullptr ? combine(1, hash_settings(hook.type, hook.closure.get(), content)) : 0;
}

std::uint64_t hash_state(const Program& program, const State& state, const Content& content) {
    Digester out(content);
    out.number(state.path.size());
    for (const State* level : state.path)
        out.text(level->stored_name());
    out.text(program.states[state.leaf].stored_name());
    out.number(static_cast<std::uint64_t>(state.timeout));
    const Behaviour& behaviour = state.behaviour;
    out.number(behaviour.type != nullptr ? hash_settings(behaviour.type, behaviour.prototype.initial(), content)
                                         : hash_hook(behaviour.update, content));
    for (const Rule& rule : state.rules) {
        out.number(rule.message);
        out.text(rule.step == Step::pop ? "pop" : rule.step == Step::push ? "push" : "to");
        out.text(rule.step == Step::pop ? "" : program.find(rule.target_id)->stored_name());
        out.number(hash_hook(rule.guard, content));
        out.number(hash_hook(rule.effect, content));
    }
    std::uint64_t pairs = 0;
    for (const auto& [target, hook] : state.pairs)
        pairs += combine(name_id(target->stored_name()), hash_hook(hook, content));
    out.number(pairs);
    return out.finish();
}

std::uint64_t hash_build_of(const State& state, const Content& content) {
    const Behaviour& behaviour = state.behaviour;
    Digester out(content);
    out.text(state.name);
    out.number(reprise::detail::hash_shape(behaviour.type));
    if (!behaviour.prototype.empty())
        out.number(reprise::detail::hash_value(*behaviour.type, behaviour.prototype.initial(), content));
    for (const Hook* hook :
         {&behaviour.enter, &behaviour.exit, &behaviour.update, &behaviour.suspend, &behaviour.resume})
        out.number(hash_hook(*hook, content));
    for (const Handler& handler : behaviour.handlers)
        out.number(handler.message);
    return out.finish();
}

} // namespace
} // namespace detail

// The order of the states decides no play, but checksums hold their indices, so peers must agree on it.
reprise::detail::ItemFacts InstructionSet::item_facts(const Content& content) const {
    using reprise::detail::combine;
    const detail::Program& program = *program_;
    reprise::detail::ItemFacts facts{.hash = combine(name_id(program.initial->stored_name()),
                                                     detail::hash_hook(program.default_transition, content)),
                                     .runner = {program.tag, &type_of<Machine>, program.system}};
    for (const detail::State& state : program.states) {
        facts.hash += detail::hash_state(program, state, content);
        facts.build_hash = combine(facts.build_hash, detail::hash_build_of(state, content));
        facts.parts.push_back(detail::state_part(state.id));
    }
    return facts;
}

} // namespace reprise::fsm
