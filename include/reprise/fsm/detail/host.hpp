#pragma once

#include <reprise/fsm/detail/environment.hpp>

namespace reprise::fsm::detail {
using Host = Environment;
template <class SelfType, class Access>
Host host_of(const WorldAccess& world, const Access& access) {
    return environment_of<SelfType>(world, access);
}
inline Entity subject_of(const WorldAccess&, Entity entity) {
    return entity;
}
} // namespace reprise::fsm::detail
