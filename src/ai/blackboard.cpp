#include "ai/blackboard.hpp"

#include <algorithm>

#include "fsm/plain_value.hpp"

namespace reprise::ai::detail {
namespace {

bool has_sign(const Type& type) {
    const Type& number = type.kind == Kind::enumeration && type.element != nullptr ? *type.element : type;
    return number.kind == Kind::signed_integer || number.kind == Kind::fixed;
}

} // namespace

bool Key::is_number() const {
    return type != nullptr && type->kind <= Kind::enumeration && type->kind != Kind::floating;
}

int Key::compare(const void* blackboard, const void* value) const {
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
    Key key{&blackboard};
    for (std::string_view rest = path.text();;) {
        const std::string_view name = rest.substr(0, rest.find('.'));
        const Field* field = reprise::detail::find_named(key.type->fields, name);
        // The members behind a stored form are no business of a file's.
        if (field == nullptr || key.type->stored.type != nullptr) {
            std::vector<std::string_view> names;
            for (const Field& each : key.type->fields)
                if (key.type->stored.type == nullptr)
                    names.push_back(each.name);
            object.report(reprise::detail::format("{} has no field {}{}", key.type->name, json_quote(name),
                                                  reprise::detail::suggestion(name, names)),
                          path.location());
            return {};
        }
        key = {field->type, key.offset + field->offset};
        if (name.size() == rest.size())
            return key;
        rest.remove_prefix(name.size() + 1);
    }
}

} // namespace reprise::ai::detail
