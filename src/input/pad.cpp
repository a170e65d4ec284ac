#include <reprise/input/pad.hpp>

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace reprise::input {

std::vector<std::string> default_buttons() {
    return {"LP", "MP", "HP", "LK", "MK", "HK", "START", "SELECT", "MISC1", "MISC2"};
}

Pad from_analog(std::int32_t x, std::int32_t y, std::uint32_t dead_zone) {
    const auto magnitude = [](std::int32_t value) {
        return static_cast<std::uint64_t>(std::abs(std::max(value, -std::numeric_limits<std::int32_t>::max())));
    };
    const std::uint64_t across = magnitude(x);
    const std::uint64_t along = magnitude(y);
    if (across * across + along * along <= std::uint64_t{dead_zone} * dead_zone)
        return keys::none;
    // An axis counts unless it is under tan(22.5 degrees), which is sqrt(2) - 1, times the other.
    const std::uint64_t sum_squared = (across + along) * (across + along);
    Pad pad;
    if (sum_squared > 2 * along * along)
        pad |= x > 0 ? keys::right : keys::left;
    if (sum_squared > 2 * across * across)
        pad |= y > 0 ? keys::up : keys::down;
    return pad;
}

} // namespace reprise::input

// pad.hpp declares these as compiled, so that games need not instantiate them.
template const reprise::Type& reprise::type_of<reprise::input::Pad>();
template const reprise::Type& reprise::type_of<reprise::input::Facing>();
