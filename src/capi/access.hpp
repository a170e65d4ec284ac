#pragma once

#include "capi/definition.hpp"
#include "capi/message_queue.hpp"

// What an application declares that its callbacks may touch.
namespace reprise::capi {

/// A set of `REPRISE_ACCESS_` kinds.
using AccessKinds = std::uint32_t;

template <class... Kind>
[[nodiscard]] constexpr AccessKinds kinds_of(Kind... kinds) {
    return ((AccessKinds{1} << kinds) | ...);
}

/// The kinds that a controller may not declare. They are those whose C++ fields `may_write`, except for views, which
/// `actors.h` promises to controllers.
inline constexpr AccessKinds changes_world =
    kinds_of(REPRISE_ACCESS_WRITE, REPRISE_ACCESS_WRITE_RESOURCE, REPRISE_ACCESS_EMIT, REPRISE_ACCESS_ENTITIES,
             REPRISE_ACCESS_ACTORS, REPRISE_ACCESS_POSSESSION, REPRISE_ACCESS_MACHINES, REPRISE_ACCESS_GRAPHS);
/// Those, and all other kinds that change anything. A graph's function that declares one is impure.
inline constexpr AccessKinds has_effects =
    changes_world | kinds_of(REPRISE_ACCESS_LOCAL, REPRISE_ACCESS_RANDOM, REPRISE_ACCESS_RECEIVE, REPRISE_ACCESS_CUES,
                             REPRISE_ACCESS_VIEWS);

/// Such as `REPRISE_ACCESS_READ`.
[[nodiscard]] std::string access_name(std::uint32_t kind);

struct Term {
    std::uint32_t kind = REPRISE_TERM_READ;
    const TypeEntry* type = nullptr;

    [[nodiscard]] static Term read(const reprise_term& term);
    [[nodiscard]] bool writes() const { return kind == REPRISE_TERM_WRITE || kind == REPRISE_TERM_MAYBE_WRITE; }
    [[nodiscard]] bool is_optional() const {
        return kind == REPRISE_TERM_MAYBE_READ || kind == REPRISE_TERM_MAYBE_WRITE;
    }
    [[nodiscard]] bool is_filter() const { return kind >= REPRISE_TERM_WITH; }
    [[nodiscard]] bool gives_column() const { return !is_filter() && !type->is_opaque(); }
};

/// One `reprise_access`, checked.
struct Declared {
    std::uint32_t kind = REPRISE_ACCESS_READ;
    const TypeEntry* type = nullptr;
    std::string name;
    std::vector<Term> terms;
    std::string kind_name;
    std::shared_ptr<const MessageQueue> queue;
};

struct AccessList {
    /// Refuses any of the `barred` kinds, saying `why`. Callbacks have the `given` ones without declaring them.
    [[nodiscard]] static AccessList read(Addition& addition, const reprise_access* access, std::uint32_t count,
                                         AccessKinds given = 0, AccessKinds barred = 0, std::string_view why = {});

    const Definition* game = nullptr;
    std::vector<Declared> declared;
    AccessKinds kinds = 0; ///< With those that others include.
};

} // namespace reprise::capi
