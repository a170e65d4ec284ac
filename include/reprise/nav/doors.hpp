#pragma once

#include <reprise/ecs/faults.hpp>
#include <reprise/ecs/resources.hpp>
#include <reprise/ecs/system.hpp>
#include <reprise/state/set.hpp>

namespace reprise::nav {

/// A resource: the doors that are closed. All are open at first. `Doors` changes it.
struct ClosedDoors {
    Set<std::uint64_t> ids; ///< The `name_id` of each.

    /// Whether the door of this name is closed.
    [[nodiscard]] bool contains(std::string_view name) const { return ids.contains(name_id(name)); }
    static std::string reprise_name() { return "reprise.ClosedDoors"; }
};
REPRISE_FIELDS(ClosedDoors, ids);

/// A system's field: opens and closes the doors of all maps. Seekers and flows then find their way anew.
class Doors {
public:
    /// It is a fault if no map has a door of this name.
    void close(std::string_view name) const;
    void open(std::string_view name) const;
    /// Whether the door of this name is closed.
    [[nodiscard]] bool is_closed(std::string_view name) const { return closed_.read().contains(name); }

private:
    bool expect_door(std::string_view name) const;

    WriteResource<ClosedDoors> closed_;
    ReadContent content_;
    Faults faults_;

    friend REPRISE_BUNDLE(Doors, closed_, content_, faults_);
};

} // namespace reprise::nav
