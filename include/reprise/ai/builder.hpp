#pragma once

#include <reprise/ai/tree.hpp>
#include <reprise/ai/utility.hpp>

namespace reprise::ai {
namespace detail {

[[nodiscard]] Node leaf_node(Leaf leaf, bool is_action);
void learn(Vocabulary& vocabulary, std::string_view section, const Type& type, Leaf leaf);
/// `source` is the text of its file, if it has one.
[[nodiscard]] Result<Ref<Tree>> add_tree(const Vocabulary& vocabulary, Content& content, std::string_view name,
                                         const Node& root, std::string_view source = {});
[[nodiscard]] Result<Ref<Tree>> load_tree(const Vocabulary& vocabulary, Content& content, std::string_view name,
                                          std::string_view text);

} // namespace detail

/// Makes trees whose leaves all take a `SelfType`, which is a `Self<Senses>`.
///
/// A condition is callable as const and gives a `bool`; an input likewise gives a `Fixed`. An action is either callable
/// as const, giving a `Status` or nothing, which is success; or it is a described structure with these members:
///
///     void start(Self self);      // optional: before its first update
///     Status update(Self self);   // on each tick, until it gives success or failure
///     void halt(Self self);       // optional: exactly once, if it is interrupted while it is running
///
/// Unless all three are const, its fields live in the agent, and begin at their declared values on each start.
template <class SelfType>
class Builder {
public:
    Builder() { SelfType::describe(vocabulary_.catalogue); }

    /// A leaf that succeeds if `test(self)` is true, and otherwise fails.
    template <class C>
    [[nodiscard]] Node condition(C test) const {
        return detail::leaf_node(detail::condition_leaf<SelfType>(std::move(test)), false);
    }
    /// A leaf that runs an action.
    template <class A>
    [[nodiscard]] Node action(A what) const {
        return detail::leaf_node(detail::action_leaf<SelfType>(std::move(what)), true);
    }
    /// See `Consideration`.
    template <class I>
    [[nodiscard]] Consideration consider(I input, Fixed from = 0, Fixed to = 1, Curve curve = {}) const {
        return {detail::input_leaf<SelfType>(std::move(input)), from, to, std::move(curve)};
    }

    /// These let files name described structures, and set their fields.
    template <class... C>
    Builder& condition_types() {
        (detail::learn(vocabulary_, "conditions", type_of<C>(), detail::condition_leaf<SelfType>(C{})), ...);
        return *this;
    }
    template <class... A>
    Builder& action_types() {
        (detail::learn(vocabulary_, "actions", type_of<A>(), detail::action_leaf<SelfType>(A{})), ...);
        return *this;
    }
    template <class... I>
    Builder& input_types() {
        (detail::learn(vocabulary_, "inputs", type_of<I>(), detail::input_leaf<SelfType>(I{})), ...);
        return *this;
    }
    /// What files may name. `fsm::Catalogue::of` includes it once a tree has been added.
    [[nodiscard]] const fsm::Catalogue& catalogue() const { return vocabulary_.catalogue; }

    /// Compiles the tree and adds it to `content`, or fails with every problem in it.
    Result<Ref<Tree>> add_to(Content& content, std::string_view name, const Node& root) const {
        return detail::add_tree(vocabulary_, content, name, root);
    }
    /// The same for a tree's JSON `text`. The content's instruction sets must know its commands, informs and states.
    Result<Ref<Tree>> add_to(Content& content, std::string_view name, std::string_view text) const {
        return detail::load_tree(vocabulary_, content, name, text);
    }

private:
    detail::Vocabulary vocabulary_{&reprise::detail::content_tag<SelfType>, &SelfType::system_name};
};

} // namespace reprise::ai
