// The templates that this module's headers declare as compiled, so that games need not instantiate them.
#include <reprise/ai/agent.hpp>
#include <reprise/ai/controllers.hpp>

namespace reprise {

template const Type& type_of<ai::Agent>();
template void detail::bind_field<ai::detail::Services>(detail::Binder&, void*);

} // namespace reprise
