#pragma once

#include <reprise/core/detail/payload.hpp>
#include <reprise/core/json.hpp>

// Described values that a world holds as raw bytes, such as a payload or the data of a machine's state. Their type is
// known only from the content, so files keep them as a `StoredValue`: a list of paths and texts.
namespace reprise::detail {

/// Gives equal values equal bytes: no padding, and one NaN. Precondition: `type` holds no container.
void make_canonical(const Type& type, void* value);

[[nodiscard]] StoredValue store_value(const Type& type, const void* value, const Content& content,
                                      Names names = Names::stored);
/// Overwrites the fields that `stored` names, and leaves `value` canonical. It refuses a field that has no place,
/// unless `REPRISE_CHANGES` drops or migrates it.
[[nodiscard]] Result<> restore_value(const Type& type, void* value, const StoredValue& stored, const Content& content);

/// Checks that `json` is an object or an array, which is all that can be said of a structure whose type is unknown.
inline void expect_fields(const Json* json, ObjectReader& object) {
    if (json != nullptr && json->kind() != Json::Kind::array)
        object.members(json);
}

} // namespace reprise::detail
