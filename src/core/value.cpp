#include <reprise/core/value.hpp>

#include "core/internal/reflect.hpp"

namespace reprise {

Value::Value(const Type& type) : type_(&type), data_(::operator new(type.size)) {
    type.lifetime.construct(data_);
}

Value::Value(const Type& type, const void* from) : type_(&type), data_(::operator new(type.size)) {
    type.lifetime.copy(data_, from);
}

Value::Value(const Value& other) {
    if (other.type_ != nullptr)
        *this = Value(*other.type_, other.data_);
}

Value::Value(Value&& other) noexcept
    : type_(std::exchange(other.type_, nullptr)), data_(std::exchange(other.data_, nullptr)) {}

Value& Value::operator=(Value other) noexcept {
    std::swap(type_, other.type_);
    std::swap(data_, other.data_);
    return *this;
}

Value::~Value() {
    if (type_ != nullptr)
        detail::destroy_value(*type_, data_);
    ::operator delete(data_);
}

} // namespace reprise
