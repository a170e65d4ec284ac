#include "fsm/plain_value.hpp"

#include <algorithm>

namespace reprise::fsm::detail {
namespace {

std::string member_path(const std::string& path, const Field& field) {
    return path.empty() ? field.name : path + "." + field.name;
}

void flatten(const Type& type, const void* value, const std::string& path, const Content& content,
             std::vector<StoredField>& fields) {
    if (type.stored.type != nullptr)
        return flatten(*type.stored.type, reprise::detail::stored_value(type, value, content).data(), path, content,
                       fields);
    if (type.kind == Kind::structure) {
        for (const std::size_t index : type.fields_by_name) {
            const Field& field = type.fields[index];
            flatten(*field.type, offset_by(value, field.offset), member_path(path, field), content, fields);
        }
    } else if (type.kind == Kind::array || type.kind == Kind::list) {
        const reprise::detail::Elements elements(type, value);
        if (type.kind == Kind::list)
            fields.push_back({path, format("{}", elements.size())});
        for (std::size_t index = 0; index < elements.size(); ++index)
            flatten(*type.element, elements[index], format("{}[{}]", path, index), content, fields);
    } else {
        fields.push_back({path, type.kind == Kind::text ? std::string(reprise::detail::load_text(type, value))
                                                        : to_text(type, value)});
    }
}

class Restorer {
public:
    Restorer(const StoredValue& stored, const Content& content)
        : stored_(&stored), content_(&content), elements_left_(stored.fields.size()) {}

    Result<> read(const Type& type, void* value, const std::string& path) {
        Result<> done;
        if (type.stored.type != nullptr) {
            Value form = reprise::detail::stored_value(type, value, *content_);
            done = read(*form.type(), form.data(), path);
            return done ? named(path, type.stored.restore(value, form.data(), *content_)) : done;
        }
        for (std::size_t index = 0; index < type.fields.size() && done; ++index) {
            const Field& field = type.fields[index];
            done = read(*field.type, offset_by(value, field.offset), member_path(path, field));
        }
        for (std::size_t index = 0; index < type.length && done; ++index)
            done = read(*type.element, offset_by(value, index * type.element->size), format("{}[{}]", path, index));
        if (type.kind == Kind::structure || type.kind == Kind::array)
            return done;

        const auto found = std::find_if(stored_->fields.begin(), stored_->fields.end(),
                                        [&](const StoredField& field) { return field.path == path; });
        if (found == stored_->fields.end())
            return {};
        if (type.kind == Kind::list)
            return read_list(type, value, path, found->text);
        if (type.kind == Kind::enumeration && from_text(*type.element, value, found->text))
            return {}; // A value without a name.
        return named(path, from_text(type, value, found->text));
    }

private:
    Result<> read_list(const Type& type, void* value, const std::string& path, const std::string& length) {
        std::uint32_t count = 0;
        Result<> done = named(path, from_text(type_of<std::uint32_t>(), &count, length));
        type.list.clear(value);
        for (std::uint32_t index = 0; index < count && done; ++index) {
            void* element = elements_left_-- != 0 ? type.list.append(value) : nullptr;
            done = element != nullptr ? read(*type.element, element, format("{}[{}]", path, index))
                                      : named(path, fail("it has too many elements"));
        }
        return done;
    }

    [[nodiscard]] Result<> named(const std::string& path, const Result<>& result) const {
        return result ? result : fail(format("{}.{}: {}", stored_->type, path, result.error().text()));
    }

    const StoredValue* stored_;
    const Content* content_;
    std::size_t elements_left_; ///< So that no list can outgrow its file.
};

} // namespace

void make_canonical(const Type& type, void* value) {
    if (type.layout.packed)
        return;
    auto* bytes = static_cast<std::byte*>(value);
    for (std::size_t index = 0; index < type.size; ++index)
        bytes[index] &= type.layout.mask[index];
    constexpr std::uint64_t double_nan = 0x7ff8000000000000;
    constexpr std::uint32_t float_nan = 0x7fc00000;
    for (const auto& number : type.layout.floats) {
        if (reprise::detail::load_float_bits(*number.type, bytes + number.offset) != double_nan)
            continue;
        if (number.type->size == sizeof float_nan)
            std::memcpy(bytes + number.offset, &float_nan, sizeof float_nan);
        else
            std::memcpy(bytes + number.offset, &double_nan, sizeof double_nan);
    }
}

StoredValue store_value(const Type& type, const void* value, const Content& content) {
    StoredValue stored{type.name};
    flatten(type, value, {}, content, stored.fields);
    return stored;
}

Result<> restore_value(const Type& type, void* value, const StoredValue& stored, const Content& content) {
    return Restorer(stored, content).read(type, value, {}).map([&] { make_canonical(type, value); });
}

} // namespace reprise::fsm::detail
