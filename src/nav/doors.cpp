#include <reprise/nav/doors.hpp>

#include "core/internal/format.hpp"
#include "nav/network.hpp"

namespace reprise::nav {

void Doors::close(std::string_view name) const {
    if (!is_closed(name) && expect_door(name))
        closed_->ids.insert(name_id(name));
}

void Doors::open(std::string_view name) const {
    if (is_closed(name))
        closed_->ids.erase(name_id(name));
    else
        expect_door(name);
}

bool Doors::expect_door(std::string_view name) const {
    for (const Content::Item& item : content_->items())
        if (const Map* map = item.as<Map>(); map != nullptr && map->network()->has_door(name_id(name)))
            return true;
    faults_.report(reprise::detail::format("no nav::Map has a door named \"{}\"", name));
    return false;
}

} // namespace reprise::nav
