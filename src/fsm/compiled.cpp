// The templates that this module's headers declare as compiled, so that games need not instantiate them.
#include <reprise/fsm/compact_payload.hpp>
#include <reprise/fsm/detail/environment.hpp>

namespace reprise {

template void detail::bind_field<fsm::detail::WorldAccess>(detail::Binder&, void*);
template void detail::bind_field<fsm::detail::MachineGroup>(detail::Binder&, void*);
template const Type& type_of<fsm::Machine>();
template const Type& type_of<fsm::Timeout>();
template const Type& type_of<fsm::StateChanged>();
template const Type& type_of<fsm::CompactPayload>();

} // namespace reprise
