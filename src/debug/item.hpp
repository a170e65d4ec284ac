#pragma once

#include <reprise/input/pad.hpp>

#include "debug/parts.hpp"

// A world's state as trees of names and text. Names hold under any content, so two versions can be compared.
namespace reprise::debug {

/// How much of a world is described.
struct Lens {
    enum class Depth : std::uint8_t {
        outcome, ///< Of a graph, only the variables that the outside can read.
        people,  ///< Of a graph, all variables.
        exact,   ///< All that the digest covers.
    };

    Depth depth = Depth::people;
    std::span<const std::string> buttons; ///< The names of a pad's buttons.
};

struct Item {
    enum class Shape : std::uint8_t { value, entity, structure, list };

    std::string name; ///< `[2]` in a list.
    Shape shape = Shape::value;
    std::string text;
    std::vector<Item> children;
    bool may_be_absent = false; ///< An edit can add or remove it without changing the outcome.

    /// The child with this name, or null. It is looked for at `hint` first.
    [[nodiscard]] const Item* child(std::string_view wanted, std::size_t hint = 0) const;
    /// What a path such as `.items[2].count` leads to, or null. Names may have dots in them.
    [[nodiscard]] const Item* follow(std::string_view path) const;
    /// All of it, such as `{x: 1, y: 2}`.
    [[nodiscard]] std::string line() const;
};

/// The name of the item with what the world itself keeps of an entity, or of itself.
inline constexpr std::string_view entity_facts = "(entity)";
inline constexpr std::string_view world_facts = "(world)";

/// What is left of `path` after its first step, if that is `name`.
[[nodiscard]] std::optional<std::string_view> after_step(std::string_view path, std::string_view name);
/// `path` with one more step.
[[nodiscard]] std::string joined(std::string_view path, std::string_view name);

/// Such as `down`, `left`, `LP`.
[[nodiscard]] std::vector<std::string> key_names(input::Pad pad, std::span<const std::string> buttons);

[[nodiscard]] Item describe(const Type& type, const void* value, const Content& content, const Lens& lens);
[[nodiscard]] Item describe(const World& world, Entity owner, const Part& part, const Lens& lens);
/// Precondition: `owner` exists.
[[nodiscard]] Item describe_facts(const World& world, Entity owner, const Lens& lens);
/// All parts and facts; nothing if `owner` does not exist.
[[nodiscard]] std::optional<Item> describe(const World& world, Entity owner, const Lens& lens);

} // namespace reprise::debug
