#include "ai/blackboard.hpp"

#include <algorithm>

#include "core/internal/value_tree.hpp"
#include "core/reflect.hpp"

namespace reprise::ai::detail {

using reprise::detail::has_sign;

bool Key::is_number() const {
    return type != nullptr && type->kind <= Kind::enumeration && type->kind != Kind::floating;
}

int Key::compare(const void* blackboard, const void* value) const {
    // Flipping the sign bit puts signed numbers in the order of unsigned ones.
    const std::uint64_t bias = has_sign(*type) ? std::uint64_t{1} << 63 : 0;
    const std::uint64_t left =
        reprise::detail::load_integer(*type, reprise::detail::offset_by(blackboard, offset)) + bias;
    const std::uint64_t right = reprise::detail::load_integer(*type, value) + bias;
    return left < right ? -1 : left > right ? 1 : 0;
}

Fixed Key::measure(const void* blackboard) const {
    const auto number =
        static_cast<std::int64_t>(reprise::detail::load_integer(*type, reprise::detail::offset_by(blackboard, offset)));
    if (type->kind == Kind::fixed)
        return Fixed::from_raw(number);
    return number < 0 && !has_sign(*type) ? INT32_MAX : std::clamp<std::int64_t>(number, INT32_MIN, INT32_MAX);
}

Key find_key(const Type& blackboard, const Json& path, ObjectReader& object) {
    const reprise::detail::FieldPlace whole{&blackboard};
    // An empty path would lead to the blackboard itself, which is no field.
    const Result<reprise::detail::FieldPlace> found =
        path.text().empty() ? whole.member("") : whole.follow(path.text());
    if (found)
        return {*found};
    object.report(found.error().text(), path.location());
    return {};
}

BlackboardCopy::BlackboardCopy(const Type& type, const void* from) : type_(&type) {
    bytes_.resize(type.size);
    type.lifetime.copy(bytes_.data(), from);
}

BlackboardCopy::~BlackboardCopy() {
    reprise::detail::destroy_value(*type_, bytes_.data());
}

void BlackboardCopy::redo_changes(const BlackboardCopy& earlier, void* blackboard) const {
    for (const Field& field : type_->fields) {
        const std::byte* changed = bytes_.data() + field.offset;
        if (!reprise::detail::equal_members(*field.type, earlier.bytes_.data() + field.offset, changed))
            reprise::detail::replace_value(*field.type, reprise::detail::offset_by(blackboard, field.offset), changed);
    }
}

} // namespace reprise::ai::detail
