#pragma once

#include <reprise/fsm/self.hpp>

// An instruction set as it was declared, without its C++ types.
namespace reprise::fsm::detail {

/// A handler, an action, a guard or a transition function. False means "not handled", or that a guard refuses.
struct Hook {
    using Call = bool (*)(Turn& turn, const void* closure, void* data);
    using Sweep = std::uint64_t (*)(Turn& turn, const void* closure, const Neighbours& batch, std::uint64_t rows);

    Call call = nullptr;
    std::shared_ptr<const void> closure;
    bool writes = false;   ///< It may change its state's data.
    Sweep sweep = nullptr; ///< Of an action without data: see `Neighbours::sweep`.
};

struct Handler {
    std::uint64_t message = 0;
    Hook hook;
};

/// What a state's class does.
struct Behaviour {
    const Type* type = nullptr;
    std::vector<std::uint8_t> prototype; ///< Its data on entry; empty if it has no fields.
    Hook enter, exit, update, suspend, resume;
    std::vector<Handler> handlers;
};

enum class Step : std::uint8_t { transit, push, pop, use, deliver };

struct Rule {
    std::uint64_t message = 0; ///< 0 to be tried on every tick.
    Step step = Step::transit;
    std::string target;
    Hook guard;
    Hook effect; ///< Runs in place of the pair's transition function.
    std::string label;
    Location location;
};

struct DraftState {
    std::string name;
    std::string parent;
    bool initial = false;
    Tick timeout = 0;
    Behaviour behaviour;
    std::vector<Rule> rules;
    Location location;
};

struct Pair {
    std::string from;
    std::string to;
    Hook hook;
};

/// A guard or an effect that files may name.
struct Function {
    std::string section;
    const Type* type = nullptr;
    Hook::Call call = nullptr;
};

struct Draft {
    const void* tag = nullptr; ///< Of the `Self` type.
    std::vector<DraftState> states;
    std::vector<Pair> pairs;
    Hook default_action;
    Hook default_transition;
    Catalogue catalogue;
    std::vector<std::uint64_t> handled; ///< The types of all messages that its states may be sent.
    std::vector<Behaviour> classes;
    std::vector<Function> functions;
};

[[nodiscard]] std::vector<std::uint8_t> prototype_of(const Type& type, const void* value);
[[nodiscard]] Result<Ref<InstructionSet>> add_draft(const Draft& draft, Content& content, std::string_view name);
[[nodiscard]] Result<Ref<InstructionSet>> load_draft(Draft draft, Content& content, std::string_view name,
                                                     std::string_view text);

} // namespace reprise::fsm::detail
