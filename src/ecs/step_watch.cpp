#include "ecs/internal/step_watch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include <reprise/ecs/entities.hpp>

namespace reprise::detail {
namespace {

thread_local StepWatch* watch_of_thread = nullptr;

// AddressSanitizer would put guards round the array, or move it off the stack.
#ifdef __GNUC__
[[gnu::no_sanitize_address]]
#endif
void fill_stack(std::uint8_t paint) {
    // It is small enough for the fibres of an engine's job system.
    std::array<std::uint8_t, 16384> unused;
    void* (*const volatile fill)(void*, int, std::size_t) = std::memset;
    fill(&unused, paint, sizeof unused);
}

} // namespace

std::atomic<int> StepWatch::threads_watched = 0;

StepWatch* StepWatch::current() {
    return watch_of_thread;
}

// Calls through volatile pointers are neither inlined nor left out.
void StepWatch::paint_stack() {
    void (*const volatile fill)(std::uint8_t) = fill_stack;
    if (watch_of_thread != nullptr)
        fill(watch_of_thread->paint_);
}

bool StepWatch::sees_calls() {
    double (*const volatile cube_root)(double) = std::cbrt;
    StepWatch watch(0);
    const Scope watched(&watch);
    cube_root(2);
    return watch.first_call() != nullptr;
}

void StepWatch::note_call_if_watched(const char* function) {
    const char* none = nullptr;
    if (watch_of_thread != nullptr)
        watch_of_thread->first_call_.compare_exchange_strong(none, function);
}

void note_variable(const Type& type) {
    StepWatch* watch = StepWatch::current();
    if (watch != nullptr && std::count(watch->variables.begin(), watch->variables.end(), &type) == 0)
        watch->variables.push_back(&type);
}

StepWatch::Scope::Scope(StepWatch* watch) : outer_(std::exchange(watch_of_thread, watch)) {
    if (watch != nullptr)
        ++threads_watched;
}

StepWatch::Scope::~Scope() {
    if (std::exchange(watch_of_thread, outer_) != nullptr)
        --threads_watched;
}

} // namespace reprise::detail
