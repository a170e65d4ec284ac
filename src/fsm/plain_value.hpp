#pragma once

#include <reprise/core/json.hpp>
#include <reprise/fsm/payload.hpp>

#include "core/format.hpp"
#include "core/reflect.hpp"

// Described values that a world holds as raw bytes.
namespace reprise::fsm::detail {

using reprise::detail::format;
using reprise::detail::offset_by;

/// Gives equal values equal bytes: no padding, and one NaN. Precondition: `type` holds no container.
void make_canonical(const Type& type, void* value);

[[nodiscard]] StoredValue store_value(const Type& type, const void* value, const Content& content);
/// Overwrites the fields that `stored` names, and leaves `value` canonical.
[[nodiscard]] Result<> restore_value(const Type& type, void* value, const StoredValue& stored, const Content& content);

/// All that `read_fields` can check of a structure without its type.
inline void expect_fields(const Json* json, ObjectReader& object) {
    if (json != nullptr && json->kind() != Json::Kind::array)
        object.members(json);
}

/// The type with this id in `Catalogue::of(content)`, if a payload can hold it; otherwise null.
[[nodiscard]] const Type* find_type(const Content& content, std::uint64_t id);

} // namespace reprise::fsm::detail
