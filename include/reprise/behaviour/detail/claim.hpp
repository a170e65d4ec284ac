#pragma once

#include <reprise/ecs/detail/binder.hpp>

namespace reprise::detail {

/// The base of a field that only tells the world something when it is bound. Every field has the size of some pointers.
struct Statement : Injectable {
    const void* unused = nullptr;
};

void claim_items(Binder& binder, const Type& component, const void* tag);

/// A system's field, which says that the system runs each `Follower`, such as a `Machine`, whose content was built for
/// `SelfType`. Giving an entity one that no system runs is a fault. See `Runner`.
template <class Follower, class SelfType>
struct Claim : Statement {
    void bind(Binder& binder) { claim_items(binder, type_of<Follower>(), &content_tag<SelfType>); }
};

/// Such as `fsm::System<Guard>`, for `Runner::system`.
template <class Context>
std::string system_name(std::string_view system) {
    if constexpr (Bundle<Context>)
        return template_name(system, reprise_bundle(Tag<Context>{}).name);
    else
        return std::string(system);
}

} // namespace reprise::detail
