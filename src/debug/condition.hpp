#pragma once

#include "debug/item.hpp"

namespace reprise::debug {

/// A question about a world, such as `Fighter.health < 300 and Score.round == 2`. docs/studio-debugger.md has the
/// grammar. Terms that name a component and no entity must all hold for one entity, which may be any.
class Condition {
public:
    /// Checks the names against the types of `world`.
    [[nodiscard]] static Result<Condition> parse(std::string_view text, const World& world);

    /// How it stands for one entity.
    struct Reading {
        Entity entity;                                   ///< Null if every term names its owner.
        bool holds = true;                               ///< All terms but those that ask for a change.
        std::vector<std::optional<std::string>> watched; ///< The fields of those.
    };
    /// By entity, for those that have any component that it names.
    [[nodiscard]] std::vector<Reading> read(const World& world, const Lens& lens) const;

    /// Whom it has come true for between two ticks: if it has a `changes`, such a field changed; otherwise it did not
    /// hold before.
    [[nodiscard]] std::optional<Entity> came_true(const std::vector<Reading>& before,
                                                  const std::vector<Reading>& after) const;

    enum class Test : std::uint8_t { holds, changes, equal, unequal, at_most, at_least, less, greater };
    struct Term {
        std::optional<Entity> owner; ///< Null for the world; nothing for any entity.
        std::string part;
        std::string path; ///< Within the part.
        Test test = Test::holds;
        std::string value;
    };

private:
    std::vector<Term> terms_;
};

} // namespace reprise::debug
