#pragma once

#include <reprise/ecs/cues.hpp>
#include <reprise/fsm/catalogue.hpp>
#include <reprise/script/detail/erased.hpp>

namespace reprise::script {
namespace detail {
struct Registry;
struct Untyped;
} // namespace detail

/// Whether calling a function can change the world. An impure one is refused wherever a graph only reads.
enum class Purity : std::uint8_t { pure, impure };

/// What a game adds to the standard nodes and functions, and the types that its graphs may name.
/// Precondition of every addition: the name is not taken.
class Library {
public:
    /// These are compiled in the library, so that a game's files need not instantiate the members' code.
    Library();
    Library(const Library& other);
    Library(Library&& other) noexcept;
    Library& operator=(const Library& other);
    Library& operator=(Library&& other) noexcept;
    ~Library();

    /// Lets `field` variables, expressions, templates and nodes such as `HoldComponent` name these components.
    template <class... T>
    Library& components() {
        (types_.add("components", reprise::detail::world_type_of<T>()), ...);
        return *this;
    }

    /// Lets `OnMessage` and `EmitMessage` name these messages.
    template <class... M>
    Library& messages() {
        static_assert((std::is_trivially_copyable_v<M> && ...), "a graph's messages are plain data, with no container");
        (add_message({&reprise::detail::world_type_of<M>(),
                      [](void* system, const void* message) { detail::hear(system, type_of<M>(), message); }}),
         ...);
        return *this;
    }

    /// Lets `EmitCue` and `HoldCue` name these cues.
    template <class... C>
    Library& cues() {
        static_assert(((std::is_trivially_copyable_v<C> && sizeof(C) <= CueEvent::max_bytes) && ...),
                      "a cue is plain data of at most 96 bytes");
        (types_.add("cues", reprise::detail::world_type_of<C>()), ...);
        return *this;
    }

    /// Adds an action, which is `void(Node&, const Properties&)` or `void(Node&, const Properties&, const Access&)`.
    /// `Properties` is a described structure, and `Access` is an injectable or a bundle. The function must keep no
    /// state of its own.
    template <class Function>
    Library& action(std::string_view name, const NodeInfo& info, Function function) {
        return add_node(name, info, detail::erase_action(std::function(std::move(function))));
    }

    /// Adds a state, which is a described structure with any of `begin`, `update` and `end`. Each takes `(Node&)`, or
    /// `(Node&, const Access&)` if the structure has `using Access = ...`. `end` follows every `begin` exactly once.
    template <class State>
    Library& state(const NodeInfo& info) {
        return add_node(type_of<State>().name, info, detail::erase_state<State>());
    }

    /// Adds a function for expressions. Its first parameter may be `const Access&`. Text that it returns must stay
    /// valid until the end of the tick.
    template <class Function>
    Library& function(std::string_view name, std::string_view help, Function function, Purity purity = Purity::pure) {
        return add_function(name, help, purity, detail::erase_function(std::function(std::move(function))));
    }

    /// Makes this the library of `content`, which can have only one.
    Result<> add_to(Content& content) const;

    /// The text of a `catalogue.json`: all types that `content` knows, and every node and function, standard or not.
    [[nodiscard]] static std::string catalogue_json(const Content& content);
    /// Reads a catalogue. The result serves only to check files: no world can run graphs with it.
    [[nodiscard]] static Result<Library> from_json(const Json& catalogue);

    // The rest is no promise to users.
    /// For `Content`. A library decides no play until a graph uses it, so only peers compare it.
    [[nodiscard]] reprise::detail::ItemFacts item_facts(const Content& content) const;

private:
    friend struct detail::Registry;
    friend struct detail::Untyped;

    void add_message(detail::MessageType message);
    Library& add_node(std::string_view name, NodeInfo info, detail::CustomNode node);
    Library& add_function(std::string_view name, std::string_view help, Purity purity, detail::GameFunction function);

    fsm::Catalogue types_;
    std::vector<detail::MessageType> messages_;
    std::vector<detail::CustomNode> nodes_;
    std::vector<detail::GameFunction> functions_;
    bool only_checks_ = false;
};

} // namespace reprise::script
