#pragma once

#include <cstddef>
#include <type_traits>

namespace reprise::detail {

template <class Signature>
class Callback;

/// Used like a function pointer. A type that is described at run time has no functions of its own, so it gives a
/// shared function and a `context`, which must outlive the callback.
template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
public:
    using Plain = Result (*)(Arguments...);
    using WithContext = Result (*)(const void* context, Arguments...);

    constexpr Callback() = default;
    template <class Function>
    requires std::is_convertible_v<Function, Plain>
    constexpr Callback(Function function) : plain_(function) {} // NOLINT(google-explicit-constructor)
    constexpr Callback(WithContext function, const void* context) : with_context_(function), context_(context) {}

    Result operator()(Arguments... arguments) const {
        return plain_ != nullptr ? plain_(arguments...) : with_context_(context_, arguments...);
    }
    constexpr bool operator==(std::nullptr_t) const { return plain_ == nullptr && with_context_ == nullptr; }

private:
    Plain plain_ = nullptr;
    WithContext with_context_ = nullptr;
    const void* context_ = nullptr;
};

} // namespace reprise::detail
