#pragma once

#include <reprise/script/library.hpp>

namespace reprise::script {

/// Lets graphs use the state `MoveTo`, which sends the entity's `nav::Seeker` to a place. It finishes on arrival. It
/// aborts if another order replaces it, or after pulsing `OnNoPath`. If it is ended early, the seeker stops.
Library& add_move_to(Library& library);

} // namespace reprise::script
