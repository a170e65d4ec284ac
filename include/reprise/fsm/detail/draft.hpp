#pragma once

#include <reprise/behaviour/detail/state_slot.hpp>
#include <reprise/fsm/self.hpp>

// An instruction set as it was declared, without its C++ types.
namespace reprise::fsm::detail {

/// A handler, an action, a guard or a transition function. False means "not handled", or that a guard refuses.
struct Hook {
    using Call = bool (*)(Turn& turn, const void* closure, void* data);
    using Sweep = std::uint64_t (*)(Turn& turn, const void* closure, const Batch& batch, std::uint64_t rows);

    Call call = nullptr;
    std::shared_ptr<const void> closure;
    bool writes = false;        ///< It may change its state's data.
    Sweep sweep = nullptr;      ///< Of an action without data: see `Batch::sweep`.
    const Type* type = nullptr; ///< Of the closure, if it is described.
};

struct Handler {
    std::uint64_t message = 0;
    Hook hook;
};

/// What a state's class does.
struct Behaviour {
    const Type* type = nullptr;
    reprise::detail::StateSlot prototype; ///< Empty if it has no fields.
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
    std::uint64_t target_id = 0; ///< The compiler fills in the `name_id` of `target`.
};

struct DraftState {
    std::string name;
    std::string parent;
    bool initial = false;
    Tick timeout = 0;
    Behaviour behaviour;
    std::vector<Rule> rules;
    Location location;
    std::string was; ///< Empty unless it was renamed.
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

/// A `Hook` as plain data, so that a game's source file need not compile the code that copies and destroys one.
struct Method {
    Hook::Call call = nullptr;
    bool writes = false;
    Hook::Sweep sweep = nullptr;
    void* closure = nullptr; ///< From `new`; whoever is given the method takes it over.
    void (*destroy)(void* closure) = nullptr;
    reprise::detail::TypeFunction type = nullptr; ///< Of the closure, if it is described.
};

/// The members of a state class.
struct StateClass {
    struct On {
        reprise::detail::TypeFunction message;
        Method method;
    };

    reprise::detail::TypeFunction type;
    Method enter, exit, update, suspend, resume;
    std::span<const On> handlers;
};

/// What a `Builder` has collected. Its members are out of line to keep games quick to compile.
struct Draft {
    Draft();
    Draft(const Draft& other);
    Draft(Draft&& other) noexcept;
    Draft& operator=(const Draft& other);
    Draft& operator=(Draft&& other) noexcept;
    ~Draft();

    void set_self(const void* self_tag, std::initializer_list<reprise::detail::TypeFunction> messages);
    /// Gives its index.
    std::size_t add_state(std::string_view name);
    void set_class(std::size_t state, const StateClass& members, const void* data);
    static void set(Hook& hook, const Method& method);
    /// Without a `message` it is tried on every tick.
    void add_rule(std::size_t state, const Type* message, Step step, std::string_view target, const Method& guard);
    void add_pair(std::string_view from, std::string_view to, const Method& function);
    void add_dropped(std::string_view state);
    void add_class(const StateClass& members);
    void add_function(std::string_view section, const Type& type, Hook::Call call);

    const void* tag = nullptr; ///< Of the `Self` type.
    std::vector<DraftState> states;
    std::vector<Pair> pairs;
    Hook default_action;
    Hook default_transition;
    Catalogue catalogue;
    std::vector<std::uint64_t> handled; ///< The types of all messages that its states may be sent.
    std::vector<Behaviour> classes;
    std::vector<Function> functions;
    std::vector<std::string> dropped;
    reprise::detail::NameFunction system = nullptr; ///< See `Runner`.
};

/// The slot of a state class whose fields start as `value`. It is empty for a class without fields.
[[nodiscard]] reprise::detail::StateSlot prototype_of(const Type& type, const void* value);
[[nodiscard]] Result<Ref<InstructionSet>> add_draft(const Draft& draft, Content& content, std::string_view name);
[[nodiscard]] Result<Ref<InstructionSet>> load_draft(const Draft& declared, Content& content, std::string_view name,
                                                     std::string_view text);

} // namespace reprise::fsm::detail
