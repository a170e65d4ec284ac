#pragma once

#include <bit>

#include <reprise/core/hash.hpp>
#include <reprise/core/vec.hpp>
#include <reprise/ecs/entity.hpp>

namespace reprise::script {

/// The types of variables and expressions. In C++ they are `bool`, any integer, `Fixed`, `Vec2`, `Vec3`,
/// `std::string_view` and `Entity`.
enum class ValueType : std::uint8_t { boolean, integer, fixed, vec2, vec3, text, entity };
REPRISE_ENUM(ValueType, boolean, integer, fixed, vec2, vec3, text, entity);

/// The most bytes in a `string`.
inline constexpr std::size_t max_text = 255;

/// The cue of a `Log` node.
struct Logged {
    Entity entity;
    ValueType type = ValueType::boolean;
    std::array<std::uint8_t, max_text + 1> bytes{};

    /// The value, as `reprise graph run` prints it.
    [[nodiscard]] std::string text() const;
    static std::string reprise_name() { return "reprise.Logged"; }
};
REPRISE_FIELDS(Logged, entity, type, bytes);

/// The name of an entry or of a node's output, as a number.
class Port {
public:
    /// These are implicit, so that a call can pass `"Fire"`.
    constexpr Port(const char* name) : id_(name_id(name)) {}      // NOLINT(google-explicit-constructor)
    constexpr Port(std::string_view name) : id_(name_id(name)) {} // NOLINT(google-explicit-constructor)

    /// `name_id` of the name.
    [[nodiscard]] constexpr std::uint64_t id() const { return id_; }

private:
    std::uint64_t id_;
};

namespace detail {

/// A value of any type, whose unused lanes are 0. Text is the address and length of bytes that lie elsewhere.
struct Datum {
    std::int64_t x, y, z;
    friend bool operator==(const Datum&, const Datum&) = default;
};

template <class T>
constexpr ValueType value_type_of() {
    if constexpr (std::is_same_v<T, bool>)
        return ValueType::boolean;
    else if constexpr (std::is_integral_v<T>)
        return ValueType::integer;
    else if constexpr (std::is_same_v<T, Fixed>)
        return ValueType::fixed;
    else if constexpr (std::is_same_v<T, Vec2>)
        return ValueType::vec2;
    else if constexpr (std::is_same_v<T, Vec3>)
        return ValueType::vec3;
    else if constexpr (std::is_same_v<T, Entity>)
        return ValueType::entity;
    else {
        static_assert(std::is_same_v<T, std::string_view>,
                      "a graph's values are bool, integers, Fixed, Vec2, Vec3, std::string_view and Entity");
        return ValueType::text;
    }
}

template <class T>
Datum to_datum(const T& value) {
    constexpr ValueType type = value_type_of<T>();
    if constexpr (type == ValueType::fixed)
        return {value.raw(), 0, 0};
    else if constexpr (type == ValueType::vec2)
        return {value.x.raw(), value.y.raw(), 0};
    else if constexpr (type == ValueType::vec3)
        return {value.x.raw(), value.y.raw(), value.z.raw()};
    else if constexpr (type == ValueType::entity)
        return {static_cast<std::int64_t>(value.bits()), 0, 0};
    else if constexpr (type == ValueType::text)
        return {std::bit_cast<std::intptr_t>(value.data()), static_cast<std::int64_t>(value.size()), 0};
    else
        return {static_cast<std::int64_t>(value), 0, 0};
}

template <class T>
T from_datum(const Datum& datum) {
    constexpr ValueType type = value_type_of<T>();
    if constexpr (type == ValueType::fixed)
        return Fixed::from_raw(datum.x);
    else if constexpr (type == ValueType::vec2)
        return {Fixed::from_raw(datum.x), Fixed::from_raw(datum.y)};
    else if constexpr (type == ValueType::vec3)
        return {Fixed::from_raw(datum.x), Fixed::from_raw(datum.y), Fixed::from_raw(datum.z)};
    else if constexpr (type == ValueType::entity)
        return Entity::from_bits(static_cast<std::uint64_t>(datum.x));
    else if constexpr (type == ValueType::text)
        return {std::bit_cast<const char*>(static_cast<std::intptr_t>(datum.x)), static_cast<std::size_t>(datum.y)};
    else {
        const auto value = static_cast<T>(datum.x);
        if constexpr (type == ValueType::integer)
            reprise::detail::check_overflow(static_cast<std::int64_t>(value) != datum.x,
                                            "a graph's int in a narrower type");
        return value;
    }
}

} // namespace detail
} // namespace reprise::script
