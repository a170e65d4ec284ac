#pragma once

#include <span>

#include <reprise/ecs/schedule.hpp>

namespace reprise::detail {

class WorldCore;
struct Cell;

/// What files call a world's components, resources and locals. Each keeps the name that it had at first, so a declared
/// rename changes neither a file, nor a random stream, nor the order of tables.
class StoredNames {
public:
    /// Gives each cell of a world whose systems are bound its stored name. Refuses the world if two things would share
    /// one.
    void assign(WorldCore& world);

    /// The world's cells in the order of their stored names, which is their order in files.
    [[nodiscard]] const std::vector<const Cell*>& cells() const { return cells_; }
    /// The cell that files call `stored_name`, or null.
    [[nodiscard]] const Cell* find_cell(std::string_view stored_name) const;
    /// Whether the schedule says that this component, resource, local or event was dropped, or the system that held it.
    [[nodiscard]] bool was_dropped(std::string_view stored_name) const;
    [[nodiscard]] bool has_dropped_any() const { return !dropped_.empty(); }
    /// What the schedule's renames have made of a local's stored name.
    [[nodiscard]] std::string latest_path(std::string_view stored_name) const;

private:
    std::span<const ScheduleChange> changes_;
    std::vector<const Cell*> cells_;
    std::vector<std::string> dropped_;
};

/// The refusals of a stored cell and of a stored component that `world` has no place for, with the lines that would
/// give it one. `in_file` has the names of the file's cells, or of its components.
[[nodiscard]] std::string no_place_for_cell(const WorldCore& world, std::string_view stored_name,
                                            const std::vector<std::string_view>& in_file);
[[nodiscard]] std::string no_place_for_component(const WorldCore& world, std::string_view stored_name,
                                                 const std::vector<std::string_view>& in_file);

} // namespace reprise::detail
