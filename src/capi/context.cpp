#include "capi/context.hpp"

#include "capi/world.hpp"

namespace reprise::capi {
namespace {

/// This bit is set in a callback's context and clear in every other handle, so a thread counts in steps of two.
constexpr std::uintptr_t callback_bit = 1;

struct ThreadFrames {
    const Frame* innermost = nullptr;
    std::uintptr_t latest_number = 0;
};
thread_local ThreadFrames thread_frames;

/// Threads count from numbers that lie far apart, so that one does not take another's context for its own.
std::uintptr_t first_frame_number() {
    static std::atomic<std::uint64_t> threads = 0;
    return static_cast<std::uintptr_t>(detail::scramble(++threads)) | callback_bit;
}

} // namespace

Frame::Frame(const Context& context) : context_(&context) {
    ThreadFrames& frames = thread_frames;
    frames.latest_number = frames.latest_number != 0 ? frames.latest_number + 2 : first_frame_number();
    number_ = frames.latest_number;
    outer_ = std::exchange(frames.innermost, this);
}

Frame::~Frame() {
    thread_frames.innermost = outer_;
}

reprise_context* Frame::handle() const {
    return reinterpret_cast<reprise_context*>(number_); // NOLINT(performance-no-int-to-ptr)
}

bool Frame::any_running() {
    return thread_frames.innermost != nullptr;
}

Context Context::of(reprise_context* handle) {
    if (const Frame* frame = thread_frames.innermost; frame != nullptr && frame->handle() == handle) [[likely]]
        return *frame->context_;
    if (handle == nullptr)
        refuse(REPRISE_ERROR_HANDLE, "the context is null");
    if ((reinterpret_cast<std::uintptr_t>(handle) & callback_bit) != 0)
        refuse(REPRISE_ERROR_HANDLE, "the context is not that of the callback which is running on this thread");
    const WorldObject& world = *resolve<WorldContextObject>(handle).world;
    return {*world.world, *world.game};
}

const Permissions& Context::permissions() const {
    if (is_outside())
        refuse(REPRISE_ERROR_NOT_NOW,
               "this is for callbacks of the simulation; a world's context only reads its state");
    return *permissions_;
}

const World& Context::world() const {
    if (!is_outside())
        refuse(REPRISE_ERROR_ACCESS, "this is for a world's context; a callback declares what it reads");
    return *world_;
}

const Permissions& Context::with(std::uint32_t kind) const {
    permissions().expect(kind);
    return *permissions_;
}

void Context::expect_reader(std::uint32_t kind) const {
    if (!is_outside())
        permissions_->expect(kind);
}

ReadEntities Context::entities() const {
    return is_outside() ? world_->entities() : with(REPRISE_ACCESS_READ_ENTITIES).read_entities;
}

detail::Component::Found Context::locate(Entity entity, const TypeEntry& type, std::uint32_t kind) const {
    if (!is_outside() || kind != REPRISE_ACCESS_READ)
        return permissions().grant(kind, type).component->find(entity);
    const detail::Component* component = reader.component(*type.type);
    return component != nullptr ? component->find(entity) : detail::Component::Found{};
}

Outcome call_back(const reprise_callback& callback, reprise_context* context, reprise_call& call) {
    call.struct_size = sizeof call;
    const std::uint64_t earlier_errors = error_count();
    const std::uint64_t earlier_failures = machine_failure_count();
    Outcome outcome{callback.function(context, &call, callback.user)};
    // The exception could not pass through the application's code, and the application may have ignored the error that
    // it became.
    if (outcome.status == REPRISE_ERROR_MEMORY || machine_failure_count() != earlier_failures)
        throw std::bad_alloc();
    if (outcome.failed())
        outcome.failure = error_count() != earlier_errors && outcome.status < 0
                              ? reprise_error_message()
                              : format("it returned {}", outcome.status);
    return outcome;
}

Outcome ask_about(const World& world, const Definition& game, const reprise_callback& callback) {
    const Context context(world, game);
    const Frame frame(context);
    reprise_call call{.tick = world.tick()};
    return call_back(callback, frame.handle(), call);
}

reprise_status invoke(const reprise_callback& callback, std::string_view what, const Context& context,
                      reprise_call call) {
    if (!is_set(callback))
        return REPRISE_OK;
    const Frame frame(context);
    call.tick = context.reader.tick();
    const Outcome outcome = call_back(callback, frame.handle(), call);
    if (!outcome.failed())
        return outcome.status;
    // An application that reads a computed variable calls functions too, and a read changes nothing.
    if (context.reader.is_running())
        context.permissions().faults.report(format("{} failed: {}", what, outcome.failure));
    return REPRISE_ERROR_FAILED;
}

const reprise_callback& required_callback(const reprise_callback& callback, std::string_view name) {
    if (!is_set(callback))
        refuse_argument(format("{} has no function", name));
    return callback;
}

} // namespace reprise::capi
