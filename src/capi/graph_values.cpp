#include "capi/graph_values.hpp"

#include "capi/types.hpp"

namespace reprise::capi {

using script::ValueType;

ValueType value_type(std::uint32_t kind) {
    static_assert(static_cast<int>(ValueType::boolean) == REPRISE_VALUE_BOOL &&
                  static_cast<int>(ValueType::integer) == REPRISE_VALUE_INT &&
                  static_cast<int>(ValueType::fixed) == REPRISE_VALUE_FIXED &&
                  static_cast<int>(ValueType::vec2) == REPRISE_VALUE_VEC2 &&
                  static_cast<int>(ValueType::vec3) == REPRISE_VALUE_VEC3 &&
                  static_cast<int>(ValueType::text) == REPRISE_VALUE_TEXT &&
                  static_cast<int>(ValueType::entity) == REPRISE_VALUE_ENTITY);
    expect_range(kind, 0, REPRISE_VALUE_ENTITY, "a kind of value");
    return static_cast<ValueType>(kind);
}

reprise_value to_c(ValueType type, const script::detail::Datum& datum) {
    reprise_value value{static_cast<std::uint32_t>(type)};
    value.as.vec3 = {datum.x, datum.y, datum.z};
    if (type == ValueType::text) {
        const auto text = script::detail::from_datum<std::string_view>(datum);
        value.as.vec3 = {};
        value.as.text = text.empty() ? "" : text.data();
        value.text_size = static_cast<std::uint32_t>(text.size());
    } else if (type == ValueType::entity) {
        value.as.entity = to_c(script::detail::from_datum<Entity>(datum));
    }
    return value;
}

script::detail::Datum from_c(const reprise_value& value) {
    switch (value_type(value.kind)) {
    case ValueType::boolean: return script::detail::to_datum(value.as.integer != 0);
    case ValueType::vec2: return {value.as.vec2.x, value.as.vec2.y, 0};
    case ValueType::vec3: return {value.as.vec3.x, value.as.vec3.y, value.as.vec3.z};
    case ValueType::text: return script::detail::to_datum(bytes_of(value.as.text, value.text_size, "the text"));
    case ValueType::entity: return script::detail::to_datum(from_c(value.as.entity));
    default: return script::detail::to_datum(value.as.integer);
    }
}

} // namespace reprise::capi
