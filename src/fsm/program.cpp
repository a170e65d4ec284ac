#include "fsm/program.hpp"

#include <map>

#include <reprise/fsm/detail/batch.hpp>

namespace reprise::fsm {
namespace detail {
namespace {

class Compiler {
public:
    Compiler(Program& program, Error& errors) : program_(&program), errors_(&errors) {}

    void index_states() {
        for (State& state : program_->states) {
            state.id = name_id(state.name);
            state.index = state.leaf = static_cast<StateIndex>(program_->by_id.size());
            program_->by_id.push_back(&state);
            if (state.name.empty())
                report(state, "its name is empty");
            if (state.timeout < 0)
                report(state, "its timeout is negative");
        }
        std::vector<const State*>& sorted = program_->by_id;
        std::stable_sort(sorted.begin(), sorted.end(), [](const State* a, const State* b) { return a->id < b->id; });
        for (std::size_t index = 1; index < sorted.size(); ++index)
            if (sorted[index]->id == sorted[index - 1]->id)
                report(*sorted[index], "another state has this name");
    }

    void check_stored_names() {
        std::map<std::string_view, const State*> owners;
        for (const State& state : program_->states) {
            const State& other = *owners.emplace(state.stored_name(), &state).first->second;
            if (other.name != state.name)
                report(state, format(R"(saves know both it and state {} as {}: give the newer one another "was")",
                                     json_quote(other.name), json_quote(state.stored_name())));
            if (!state.was.empty())
                program_->renamed.push_back(&state);
        }
    }

    void find_path(State& state) {
        state.path = {&state};
        while (!state.path.front()->parent.empty()) {
            const State* parent = program_->find(name_id(state.path.front()->parent));
            if (parent == nullptr) {
                if (state.path.size() == 1)
                    report(state, no_such_state(state.parent));
                return;
            }
            if (parent == &state)
                return report(state, "it lies within itself");
            if (state.path.size() == max_nesting)
                return report(state, format("it is nested past the limit of {} levels", max_nesting));
            state.path.insert(state.path.begin(), parent);
        }
    }

    // Only the first mistakes get a suggestion, since searching all states for each of thousands would be quadratic.
    [[nodiscard]] std::string no_such_state(std::string_view name) const {
        return reprise::detail::is_worth_suggesting(*errors_) ? program_->no_such_state(name)
                                                              : format("there is no state {}", json_quote(name));
    }

    void link_rules(State& state) {
        for (Rule& rule : state.rules) {
            rule.target_id = name_id(rule.target);
            if (rule.step != Step::pop && program_->find(rule.target_id) == nullptr)
                report(state, no_such_state(rule.target), &rule.location);
        }
    }

    void link_pair(const Pair& pair) {
        const State* from = program_->find(name_id(pair.from));
        const State* to = program_->find(name_id(pair.to));
        if (from == nullptr || to == nullptr) {
            errors_->diagnostics.push_back(
                {format("transition from {} to {}: {}", json_quote(pair.from), json_quote(pair.to),
                        no_such_state(from == nullptr ? pair.from : pair.to))});
            return;
        }
        auto& pairs = program_->states[from->index].pairs;
        pairs.insert(pairs.begin(), {to, pair.hook}); // The last one declared wins.
    }

    /// The initial one of the states in `parent`, or null if there are none.
    const State* initial_in(const std::string& parent) {
        const State* chosen = nullptr;
        for (const State& state : program_->states) {
            if (state.parent != parent)
                continue;
            if (chosen != nullptr && chosen->initial && state.initial)
                report(state, format("{} is initial already", json_quote(chosen->name)));
            else if (chosen == nullptr || state.initial)
                chosen = &state;
        }
        return chosen;
    }

    void find_leaves() {
        program_->initial = initial_in({});
        for (State& state : program_->states)
            if (const State* child = initial_in(state.name))
                state.leaf = child->index;
        for (State& state : program_->states)
            while (!program_->states[state.leaf].is_leaf())
                state.leaf = program_->states[state.leaf].leaf;
    }

private:
    void report(const State& state, const std::string& problem, const Location* location = nullptr) {
        errors_->diagnostics.push_back({format("state {}: {}", json_quote(state.name), problem),
                                        location != nullptr ? *location : state.location});
    }

    Program* program_;
    Error* errors_;
};

/// A layer has the states of one path, outermost first: the timer of each that has children, and then its data.
void lay_out(State& state) {
    for (const State* level : state.path) {
        reprise::detail::StateSlot slot = level->behaviour.prototype;
        state.timer_at = state.end;
        state.end = (slot.place(state.end + (level->is_leaf() ? 0 : sizeof(Timer))) + 7) / 8 * 8;
        if (level == &state)
            state.behaviour.prototype = std::move(slot);
    }
}

bool do_nothing(Turn&, const void*, void*) {
    return true;
}

Hook shortcut_of(const State& state) {
    for (const State* level : state.path) {
        const bool polls =
            std::any_of(level->rules.begin(), level->rules.end(), [](const Rule& rule) { return rule.message == 0; });
        if (polls ||
            (level->behaviour.update.call != nullptr && (level != &state || !level->behaviour.prototype.empty())))
            return {};
    }
    const Hook& action = state.behaviour.update;
    return action.call != nullptr ? action : Hook{.call = &do_nothing, .sweep = &Batch::sweep<&do_nothing>};
}

} // namespace

const State* Program::find_stored(std::string_view stored_name) const {
    if (const State* state = find(name_id(stored_name)); state != nullptr && state->was.empty())
        return state;
    const auto found =
        std::find_if(renamed.begin(), renamed.end(), [&](const State* state) { return state->was == stored_name; });
    return found != renamed.end() ? *found : nullptr;
}

std::string Program::no_such_state(std::string_view name) const {
    const std::vector<std::string_view> names = reprise::detail::names_of(states);
    return format("there is no state {}{}", json_quote(name), reprise::detail::suggestion(name, names));
}

Result<InstructionSet> compile(Draft draft, Error errors) {
    if (draft.states.empty() || draft.states.size() > max_states) {
        if (errors.diagnostics.empty() || !draft.states.empty())
            errors.diagnostics.push_back({format("a machine has from 1 to {} states", max_states)});
        return fail(std::move(errors));
    }
    const auto program = std::make_shared<Program>();
    program->tag = draft.tag;
    program->system = draft.system;
    program->dropped = std::move(draft.dropped);
    program->default_transition = std::move(draft.default_transition);
    program->catalogue = std::move(draft.catalogue);
    program->catalogue.add_unlisted(type_of<Timeout>());
    for (DraftState& state : draft.states)
        program->states.push_back({std::move(state)});

    Compiler compiler(*program, errors);
    compiler.index_states();
    compiler.check_stored_names();
    for (State& state : program->states) {
        compiler.find_path(state);
        compiler.link_rules(state);
    }
    for (const Pair& pair : draft.pairs)
        compiler.link_pair(pair);
    if (errors.diagnostics.empty())
        compiler.find_leaves();
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));

    for (State& state : program->states) {
        std::erase_if(state.behaviour.handlers, [](const Handler& handler) { return handler.hook.call == nullptr; });
        if (state.is_leaf() && state.behaviour.update.call == nullptr)
            state.behaviour.update = draft.default_action;
        lay_out(state);
    }
    for (const State& state : program->states)
        program->shortcuts.push_back(shortcut_of(state));
    return InstructionSet(program);
}

Result<Ref<InstructionSet>> add_draft(const Draft& draft, Content& content, std::string_view name) {
    Result<InstructionSet> set = compile(draft);
    return set ? content.add(name, std::move(*set)) : fail(std::move(set.error()), name);
}

} // namespace detail

std::vector<std::string_view> InstructionSet::states() const {
    return reprise::detail::names_of(program_->states);
}

const Catalogue& InstructionSet::catalogue() const {
    return program_->catalogue;
}

} // namespace reprise::fsm
