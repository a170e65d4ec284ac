#pragma once

#include <reprise/actor/possession.hpp>
#include <reprise/script/scripts.hpp>

#include "capi/game.hpp"
#include "ecs/internal/world_writer.hpp"

// A C++ system declares what it touches by its fields. C has no fields to bind, so an application declares its access
// as data, which is checked once into an `AccessList`. Each world binds that list into `Permissions`, as it would bind
// the fields, and every call through a callback's context is checked against those at run time.
namespace reprise::capi {

/// A set of `REPRISE_ACCESS_` kinds.
using AccessKinds = std::uint32_t;

template <class... Kind>
[[nodiscard]] constexpr AccessKinds kinds_of(Kind... kinds) {
    return ((AccessKinds{1} << kinds) | ...);
}

/// The kinds that a controller may not declare: those whose C++ fields `may_write`.
[[nodiscard]] AccessKinds writing_kinds();
/// The kinds that change only what is the declarer's own. They too make a graph's function impure.
inline constexpr AccessKinds private_effects =
    kinds_of(REPRISE_ACCESS_LOCAL, REPRISE_ACCESS_RANDOM, REPRISE_ACCESS_RECEIVE, REPRISE_ACCESS_CUES);

/// One `reprise_term`, checked.
struct Term {
    std::uint32_t kind = REPRISE_TERM_READ;
    const TypeEntry* type = nullptr;
    const detail::Component* component = nullptr; ///< Null until it is bound to a world that knows the type.

    [[nodiscard]] static Term read(const reprise_term& term);
    [[nodiscard]] bool writes() const { return kind == REPRISE_TERM_WRITE || kind == REPRISE_TERM_MAYBE_WRITE; }
    [[nodiscard]] bool is_optional() const {
        return kind == REPRISE_TERM_MAYBE_READ || kind == REPRISE_TERM_MAYBE_WRITE;
    }
    [[nodiscard]] bool is_filter() const { return kind >= REPRISE_TERM_WITH; }
    [[nodiscard]] bool gives_column() const { return !is_filter() && !type->is_opaque(); }
};

/// What the cell of a receiver holds: the bytes of the messages that wait.
using ByteQueue = detail::Queue<std::uint8_t>;

/// One `reprise_access`, checked.
struct Declared {
    std::uint32_t kind = REPRISE_ACCESS_READ;
    const TypeEntry* type = nullptr;
    std::string name;
    std::vector<Term> terms;
    std::string kind_name;
    std::shared_ptr<const Type> queue; ///< Of a receiver: the type of the cell in which its messages wait.
};

/// Everything that the callbacks of one system, kind of actor, controller, node or function may touch.
struct AccessList {
    /// Refuses any of the `barred` kinds, saying `why`. Callbacks have the `given` ones without declaring them.
    [[nodiscard]] static AccessList read(Addition& addition, const reprise_access* access, std::uint32_t count,
                                         AccessKinds given = 0, AccessKinds barred = 0, std::string_view why = {});

    const Definition* game = nullptr;
    std::vector<Declared> declared;
    AccessKinds kinds = 0; ///< The declared kinds, and those that they include.
};

struct MachineAccess;

/// Runs `bind` as if for a field called `name`, so that the state which it declares is named as in C++.
void bind_within(detail::Binder& binder, const std::string& name, const std::function<void()>& bind);

/// One declared access in one world.
struct Bound {
    const Declared* declared = nullptr;
    detail::Column* cell = nullptr;
    const detail::Query* query = nullptr;
    std::vector<Term> terms;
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
    /// If `within` is not empty, the list is bound as if it were the system's field of that name.
    Permissions(const AccessList& declared, detail::Binder& binder, const std::string& within = {});

    [[nodiscard]] bool has(std::uint32_t kind) const { return (list->kinds & kinds_of(kind)) != 0; }
    /// These refuse the call unless the access was declared.
    const Permissions& expect(std::uint32_t kind) const;
    [[nodiscard]] const Grant& grant(std::uint32_t kind, const TypeEntry& type) const;
    [[nodiscard]] const Bound& at(std::uint32_t index, std::uint32_t kind) const;

    /// Reports a fault if the world is stepping. An application that reads a computed variable between steps also calls
    /// a graph's functions, and a read must change nothing.
    void report(std::string_view message) const;

    const AccessList* list;
    detail::WorldWriter world;
    // Each of these is bound only if the list has its kind.
    ReadEntities read_entities;
    Entities entities;
    actor::Actors actors;
    actor::Possession possession;
    script::ReadScripts read_scripts;
    script::Scripts scripts;

private:
    void bind(Bound& bound, detail::Binder& binder);
    void bind_group(Bound& bound, detail::Binder& binder);
    const detail::Component& bind_component(const TypeEntry& type, bool writes, detail::Binder& binder);

    Faults faults_;
    std::vector<Bound> bound_;
    std::vector<Grant> grants_;
};

/// Declares the component that an `Added` or a `Removed` is about, as listening for one does in C++.
void declare_subject(const TypeEntry& message, detail::Binder& binder);

} // namespace reprise::capi
