#pragma once

#include <memory>
#include <utility>

namespace reprise::detail {

[[nodiscard]] std::shared_ptr<void> adopt(void* value, void (*destroy)(void*));

/// `std::make_shared` without the type, which spares the compiler a class with a virtual table for each `T`.
template <class T>
[[nodiscard]] std::shared_ptr<void> share(T value) {
    return adopt(new T(std::move(value)), [](void* held) { delete static_cast<T*>(held); });
}

} // namespace reprise::detail
