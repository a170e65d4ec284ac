// The templates that this module's headers declare as compiled, so that games need not instantiate them.
#include <reprise/space/shapes.hpp>

namespace reprise {

template const Type& type_of<space::Box>();
template const Type& type_of<space::Circle>();

} // namespace reprise
