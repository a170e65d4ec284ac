#pragma once

#include <functional>

#include <reprise/actor/possession.hpp>
#include <reprise/script/scripts.hpp>

#include "capi/access.hpp"
#include "ecs/internal/world_writer.hpp"

namespace reprise::capi {

struct MachineAccess;

/// Runs `bind` as if for a field called `name`, so that the state which it declares is named as in C++.
void bind_within(detail::Binder& binder, const std::string& name, const std::function<void()>& bind);

/// One declared access in one world.
struct Bound {
    const Declared* declared = nullptr;
    detail::Column* cell = nullptr;
    const detail::Query* query = nullptr;
    std::vector<const detail::Component*> components; ///< By term.
    std::shared_ptr<const MachineAccess> machines;
};

/// Permission to use one type in some ways, and where its values are.
struct Grant {
    const TypeEntry* type = nullptr;
    AccessKinds kinds = 0;
    const detail::Component* component = nullptr;
    detail::Column* cell = nullptr;
    detail::Channel* channel = nullptr;
};

/// An `AccessList` in one world. It binds through the same fields as a C++ system, so the schedule treats them alike.
class Permissions {
public:
    /// The list is that of the system itself, or of its field `within`.
    Permissions(const AccessList& declared, detail::Binder& binder, const std::string& within = {});

    [[nodiscard]] bool has(std::uint32_t kind) const { return (list->kinds & kinds_of(kind)) != 0; }
    /// These refuse what was not declared.
    void expect(std::uint32_t kind) const;
    [[nodiscard]] const Grant& grant(std::uint32_t kind, const TypeEntry& type) const;
    [[nodiscard]] const Bound& at(std::uint32_t index, std::uint32_t kind) const;

    const AccessList* list;
    detail::WorldWriter world;
    Faults faults;
    // Each of these is bound only if the list has its kind.
    ReadEntities read_entities;
    Entities entities;
    actor::Actors actors;
    actor::Possession possession;
    script::ReadScripts read_scripts;
    script::Scripts scripts;

private:
    void bind_all(detail::Binder& binder);
    void bind(Bound& bound, detail::Binder& binder);
    void bind_group(Bound& bound, detail::Binder& binder);
    const detail::Component& bind_component(const TypeEntry& type, bool writes, detail::Binder& binder);

    std::vector<Bound> bound_;
    std::vector<Grant> grants_;
};

/// Listening for a component's comings and goings makes the component known.
void declare_subject(const TypeEntry& message, detail::Binder& binder);

} // namespace reprise::capi
