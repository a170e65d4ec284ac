#pragma once

#include "debug/field.hpp"
#include "script/internal/expression.hpp"

namespace reprise::debug::detail {

/// An operand of a condition that the expression language leaves to the debugger.
struct Operand {
    enum class Use : std::uint8_t {
        constant, ///< An entity such as `3v1`, or the zero with which an order is compared.
        value,    ///< The field's value.
        presence, ///< Whether the field is there and is not false.
        change,   ///< Whether the field differs from the tick before.
        order,    ///< Negative, zero or positive, as the field's text compares with `literal`.
        equality, ///< The same, except that text which is not a number is compared as text.
    };

    Use use = Use::constant;
    WorldField field;
    std::string literal;
    /// Its value for every entity, or for the world if it is per entity. A constant's is set once, a field's per tick.
    std::optional<script::detail::Datum> shared;
    std::string storage; ///< Holds the text of its latest value.

    /// Whether it stands for a component of any entity, and so is read for each.
    [[nodiscard]] bool is_per_entity() const { return use != Use::constant && !field.owner; }
};

/// A question about a world in the graphs' expression language, such as `Fighter.health < 300 and Score.round == 2`.
///
/// It is asked for each entity that has one of the components that it names without an entity. It is also asked once
/// for the world, with all those components absent, and that answer holds for every other entity too.
class Condition {
public:
    /// Checks the names against the types of `world`. `buttons` must outlive the condition.
    [[nodiscard]] static Result<Condition> parse(std::string_view text, const World& world,
                                                 std::span<const std::string> buttons);

    /// See `Run::matching`.
    [[nodiscard]] std::vector<Entity> matching(const World& world);

    /// Starts following a run at this tick.
    void start(const World& world) { readings_ = read_all(world); }
    /// Follows it to the next tick, and gives the first entity for which the condition has come true, if there is one.
    [[nodiscard]] std::optional<Entity> follow(const World& world);

private:
    /// The condition's state on one tick, for one entity or for the world.
    struct Reading {
        Entity entity;
        bool holds = false;                              ///< Whether it holds if every `changes` is taken as false.
        std::vector<std::optional<std::string>> watched; ///< The fields of `changes`, by operand; empty without any.
    };

    [[nodiscard]] std::optional<script::detail::Datum> read(Operand& operand, const World& world,
                                                            std::optional<Entity> owner) const;
    void read_shared(const World& world);
    template <class HasChanged>
    [[nodiscard]] bool holds(const World& world, Entity entity, const HasChanged& has_changed);
    [[nodiscard]] std::vector<Entity> candidates(const World& world) const;
    [[nodiscard]] std::vector<Reading> read_all(const World& world);
    [[nodiscard]] Entity subject() const;

    script::detail::Predicate predicate_;
    std::vector<Operand> operands_;
    std::span<const std::string> buttons_;
    std::vector<Reading> readings_; ///< Those of the latest tick: the world's, and then by entity.
};

} // namespace reprise::debug::detail
