// The templates that this module's headers declare as compiled, so that games need not instantiate them.
#include <reprise/input/controller.hpp>
#include <reprise/input/pad.hpp>
#include <reprise/input/reader.hpp>

namespace reprise {

template const Type& type_of<input::VirtualController>();
template const Type& type_of<input::Pad>();
template const Type& type_of<input::Facing>();
template const Type& type_of<input::Reader>();

} // namespace reprise
