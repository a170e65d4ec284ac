// The templates that this module's headers declare as compiled, so that games need not instantiate them.
#include <reprise/actor.hpp>

namespace reprise {

template const Type& type_of<actor::Actor>();
template const Type& type_of<actor::Options>();
template const Type& type_of<actor::Executed>();
template const Type& type_of<actor::Ignored>();
template const Type& type_of<actor::Informed>();
template void detail::bind_field<actor::Actors>(detail::Binder&, void*);
template const Type& type_of<actor::Cutscene>();
template const Type& type_of<actor::Recording>();
template const Type& type_of<actor::Recorded>();
template const Type& type_of<actor::Ghost>();
template const Type& type_of<actor::Player>();
template const Type& type_of<actor::Controller>();
template void detail::bind_field<actor::Possession>(detail::Binder&, void*);
template const Type& type_of<actor::RemoteCommand>();
template const Type& type_of<actor::Remote>();
template const Type& type_of<actor::ConsoleCommand>();
template const Type& type_of<actor::Console>();
template void detail::bind_field<actor::Seats>(detail::Binder&, void*);
template void detail::bind_field<actor::detail::Services>(detail::Binder&, void*);
template void detail::bind_field<actor::detail::TurnAccess>(detail::Binder&, void*);

} // namespace reprise
