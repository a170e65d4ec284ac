#include "capi/world.hpp"

namespace reprise::capi {
namespace {

/// This bit is set in a callback's context and clear in every other handle, so a thread counts in steps of two.
constexpr std::uintptr_t callback_bit = 1;

/// A running callback. Its handle is an odd number that this thread gives out only once, so a context that the
/// application keeps after the callback has returned is refused.
class Frame {
public:
    explicit Frame(const Context& its_context) : context(&its_context), outer_(std::exchange(innermost, this)) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { innermost = outer_; }

    static inline thread_local const Frame* innermost = nullptr;

    const Context* context;
    reprise_context* const handle = next_handle();

private:
    /// Threads count from numbers that lie far apart, so that one does not take another's context for its own.
    static reprise_context* next_handle() {
        static std::atomic<std::uint64_t> threads = 0;
        thread_local std::uintptr_t latest = 0;
        latest = latest != 0 ? latest + 2 : static_cast<std::uintptr_t>(detail::scramble(++threads)) | callback_bit;
        return reinterpret_cast<reprise_context*>(latest); // NOLINT(performance-no-int-to-ptr)
    }

    const Frame* outer_;
};

} // namespace

bool is_in_callback() {
    return Frame::innermost != nullptr;
}

Context Context::of(reprise_context* handle) {
    if (const Frame* frame = Frame::innermost; frame != nullptr && frame->handle == handle) [[likely]]
        return *frame->context;
    if (handle == nullptr)
        refuse(REPRISE_ERROR_HANDLE, "the context is null");
    if ((reinterpret_cast<std::uintptr_t>(handle) & callback_bit) != 0)
        refuse(REPRISE_ERROR_HANDLE, "the context is not that of the callback which is running on this thread");
    const WorldObject& world = *resolve<WorldContextObject>(handle).world;
    return {*world.world, *world.game};
}

Context Context::reading(reprise_context* handle, std::uint32_t kind) {
    const Context context = of(handle);
    if (!context.is_outside())
        context.permissions_->expect(kind);
    return context;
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
    const ErrorCounts before = thread_error_counts();
    Outcome outcome{callback.function(context, &call, callback.user)};
    const ErrorCounts after = thread_error_counts();
    // A lack of memory must stop the world. Inside the callback it became a status, since no exception may pass through
    // the application's code, and the application may have ignored that status. So it is thrown again here.
    if (outcome.status == REPRISE_ERROR_MEMORY || after.machine_failures != before.machine_failures)
        throw std::bad_alloc();
    if (outcome.failed())
        outcome.failure = after.all != before.all && outcome.status < 0 ? reprise_error_message()
                                                                        : format("it returned {}", outcome.status);
    return outcome;
}

Outcome ask_about(const World& world, const Definition& game, const reprise_callback& callback) {
    const Context context(world, game);
    const Frame frame(context);
    reprise_call call{.tick = world.tick()};
    return call_back(callback, frame.handle, call);
}

reprise_status invoke(const reprise_callback& callback, std::string_view what, const Context& context,
                      reprise_call call) {
    if (!is_set(callback))
        return REPRISE_OK;
    const Frame frame(context);
    call.tick = context.reader.tick();
    const Outcome outcome = call_back(callback, frame.handle, call);
    if (!outcome.failed())
        return outcome.status;
    context.permissions().report(format("{} failed: {}", what, outcome.failure));
    return REPRISE_ERROR_FAILED;
}

const reprise_callback& required_callback(const reprise_callback& callback, std::string_view name) {
    if (!is_set(callback))
        refuse_argument(format("{} has no function", name));
    return callback;
}

} // namespace reprise::capi
