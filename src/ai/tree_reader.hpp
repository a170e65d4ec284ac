#pragma once

#include "ai/draft.hpp"

namespace reprise::ai::detail {

/// Reads a tree's file. Without a catalogue it lets any type's name pass. Without a game it only checks: the nodes
/// that it gives cannot run.
class TreeReader {
public:
    explicit TreeReader(const fsm::Catalogue* catalogue) : catalogue_(catalogue) {}
    TreeReader(const fsm::Catalogue& catalogue, const Vocabulary& vocabulary, const Content& content)
        : catalogue_(&catalogue), vocabulary_(&vocabulary), content_(&content) {}

    [[nodiscard]] Result<Node> read(const Json& json);

private:
    Node read_node(const Json& json);
    void read_branch(Draft& draft, const Json& value, ObjectReader& object);
    void read_leaf(Settings& settings, const Json& value, ObjectReader& object);
    void read_state(Settings& settings, const Json& name, ObjectReader& object) const;
    void read_comparison(Settings& settings, const Json& path, ObjectReader& object) const;
    void read_blackboard(const Json* name, ObjectReader& file);

    Node read_option(const Json& json);
    Factor read_consideration(const Json& json);
    Curve read_curve(const Json& json);

    /// Null if it is unknown, or there is no catalogue.
    const Type* find(std::string_view section, const Json& name, ObjectReader& object) const;
    /// The `type` with `fields`; empty when only checking.
    Value read_value(const Type* type, const Json* fields, ObjectReader& object) const;
    /// A condition, action or input, with the node's `fields`.
    Leaf read_game_leaf(std::string_view section, const Json& name, ObjectReader& object) const;
    Key read_key(const Json& path, ObjectReader& object) const;
    Key read_number_key(const Json& path, ObjectReader& object) const;

    const fsm::Catalogue* catalogue_;
    const Vocabulary* vocabulary_ = nullptr;
    const Content* content_ = nullptr;
    bool names_blackboard_ = false;
    const Type* blackboard_ = nullptr;
    std::size_t nodes_ = 0; ///< Those in lists.
    std::size_t considerations_ = 0;
    Error errors_;
};

/// The one member of `json` whose key is among `keys`, and its index there. Otherwise null, and reported: `what` is
/// the name for such a key, and `others` are those that may stand beside it.
[[nodiscard]] std::pair<const Json*, std::size_t> read_one_of(const Json& json, ObjectReader& object,
                                                              std::string_view what,
                                                              std::span<const std::string_view> keys,
                                                              std::initializer_list<std::string_view> others = {});

/// A number of ticks or times, or `"forever"`.
[[nodiscard]] Tick read_count(const Json* json, ObjectReader& object, Tick otherwise);

} // namespace reprise::ai::detail
