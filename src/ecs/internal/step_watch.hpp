#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include <reprise/core/type.hpp>

// What the sync test does to a step on every thread that takes part: it paints the stack, and notes calls of the C
// library. Other steps have no watch, and other threads are not affected.
namespace reprise::detail {

class StepWatch {
public:
    explicit StepWatch(std::uint8_t paint) : paint_(paint) {}

    /// The watch of the calling thread, or null.
    [[nodiscard]] static StepWatch* current();
    /// Fills the unused stack of a watched thread, so that a variable without a value differs between two watches.
    static void paint_stack();

    /// Tells the calling thread's watch, if it has one, that it calls this function of the C library.
    static void note_call(const char* function) {
        // Drawing code comes here too, and a thread-local variable is slow to reach in a shared library.
        if (threads_watched.load(std::memory_order_relaxed) != 0) [[unlikely]]
            note_call_if_watched(function);
    }
    /// Whether this program was linked so that such calls are noted.
    [[nodiscard]] static bool sees_calls();
    /// The first function that was noted, or null.
    [[nodiscard]] const char* first_call() const { return first_call_; }

    /// The types of the variables that were given to `Entities`. Only one system at a time can do that.
    std::vector<const Type*> variables;

    /// While it lives, this thread is under `watch`; or under none, if that is null.
    class Scope {
    public:
        explicit Scope(StepWatch* watch);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        StepWatch* outer_;
    };

private:
    static void note_call_if_watched(const char* function);

    static std::atomic<int> threads_watched;
    std::uint8_t paint_;
    std::atomic<const char*> first_call_ = nullptr;
};

} // namespace reprise::detail
