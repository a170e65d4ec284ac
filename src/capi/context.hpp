#pragma once

#include <reprise/actor/seat.hpp>
#include <reprise/capi/context.h>
#include <reprise/fsm/self.hpp>
#include <reprise/script/node.hpp>

#include "capi/access.hpp"

// Calling an application's callbacks, and the context through which they and the application reach a world.
namespace reprise::capi {

/// What a state's, a controller's or a node's callback is running for. At most one member is set.
struct Role {
    fsm::detail::Turn* turn = nullptr;
    const actor::Seat* seat = nullptr;
    script::Node* node = nullptr;
};

/// What a `reprise_context` stands for: a running callback, or the application as it reads a world between steps.
class Context {
public:
    explicit Context(const Permissions& permissions, Role its_role = {})
        : reader(permissions.world), game(permissions.list->game), role(its_role), permissions_(&permissions) {}
    Context(const World& world, const Definition& definition) : reader(world), game(&definition), world_(&world) {}

    /// Refuses any context but a world's or that of this thread's innermost callback.
    [[nodiscard]] static Context of(reprise_context* handle);
    /// The same for a call that only reads. A callback must have declared this kind of access.
    [[nodiscard]] static Context reading(reprise_context* handle, std::uint32_t kind);

    /// Whether it is a world's context, and not a callback's.
    [[nodiscard]] bool is_outside() const { return permissions_ == nullptr; }
    /// `permissions` refuses a world's context, and `world` refuses a callback's.
    [[nodiscard]] const Permissions& permissions() const;
    [[nodiscard]] const World& world() const;
    /// The permissions of a callback. Refuses one that has not declared this kind of access.
    [[nodiscard]] const Permissions& with(std::uint32_t kind) const { return permissions().expect(kind); }

    [[nodiscard]] ReadEntities entities() const;
    /// Where an entity's component is, if the context may use it in this way.
    [[nodiscard]] detail::Component::Found locate(Entity entity, const TypeEntry& type, std::uint32_t kind) const;
    /// A component of the library, or null. The caller has checked the access.
    template <class T>
    [[nodiscard]] const T* find(Entity entity) const {
        return static_cast<const T*>(reader.find(entity, type_of<T>()));
    }
    [[nodiscard]] const Content& content() const { return reader.content(); }

    detail::WorldReader reader;
    const Definition* game;
    Role role;

private:
    const Permissions* permissions_ = nullptr;
    const World* world_ = nullptr;
};

/// Whether a callback of the simulation is running on this thread.
[[nodiscard]] bool is_in_callback();

/// How a callback ended.
struct Outcome {
    reprise_status status = REPRISE_OK;
    std::string failure; ///< Its cause, if it failed.

    [[nodiscard]] bool failed() const { return status != REPRISE_OK && status != REPRISE_NO; }
};

/// Calls an application's callback, which is not null.
[[nodiscard]] Outcome call_back(const reprise_callback& callback, reprise_context* context, reprise_call& call);

/// The same, with a context that reads `world`.
[[nodiscard]] Outcome ask_about(const World& world, const Definition& game, const reprise_callback& callback);

/// Calls a callback of the simulation, if there is one. A failure becomes a fault about `what`, and gives
/// `REPRISE_ERROR_FAILED`.
reprise_status invoke(const reprise_callback& callback, std::string_view what, const Context& context,
                      reprise_call call = {});

[[nodiscard]] inline bool is_set(const reprise_callback& callback) {
    return callback.function != nullptr;
}

/// Refuses a callback without a function.
const reprise_callback& required_callback(const reprise_callback& callback, std::string_view name);

/// A reference to the content with this id, which need not exist.
template <class T>
[[nodiscard]] Ref<T> ref_of(reprise_id id) {
    return std::bit_cast<Ref<T>>(id);
}

} // namespace reprise::capi
