#include "ecs/stored_names.hpp"

#include <set>

#include "core/internal/changes.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/world_core.hpp"

// A local's name is a path, such as `Killer.living` or `reprise.Actors<Fighting>.stage.random`. A name in a schedule's
// `renamed` or `dropped` stands for whole steps at the start of a path, or for a whole argument in its angle brackets.
namespace reprise::detail {
namespace {

bool begins_path(std::string_view path, std::string_view name) {
    return path.starts_with(name) && (path.size() == name.size() || path[name.size()] == '.');
}

std::string with_name_replaced(std::string path, std::string_view from, std::string_view to) {
    return begins_path(path, from) ? path.replace(0, from.size(), to)
                                   : with_argument_renamed(std::move(path), from, to);
}

/// The components, resources, messages and input of a world that have another name in files.
std::vector<const Type*> renamed_types(const WorldCore& world) {
    std::vector<const Type*> types = world.input_format->events;
    types.push_back(world.input_format->held);
    for (const Component& component : world.tables.components())
        types.push_back(component.type);
    for (const Cell& cell : world.cells)
        types.push_back(cell.type);
    for (const Channel& channel : world.channels)
        types.push_back(channel.type);
    std::erase_if(types, [](const Type* type) { return type == nullptr || type->name == type->stored_name; });
    return types;
}

/// What `path` was at first, if it had this name after `changes`.
std::string first_path(std::string path, std::span<const ScheduleChange> changes,
                       std::span<const Type* const> renamed) {
    for (std::size_t index = changes.size(); index-- > 0;)
        if (const ScheduleChange& change = changes[index]; change.to)
            path = with_name_replaced(std::move(path), *change.to, change.from);
    // A system that is a template, such as that of a controller, is named after its argument.
    for (const Type* type : renamed)
        path = with_argument_renamed(std::move(path), type->name, type->stored_name);
    return path;
}

/// The part of a local's path that names its system; empty for a resource. The library's names have a dot of their own.
std::string_view system_of(std::string_view path) {
    constexpr std::string_view library = "reprise.";
    const std::size_t bracket = path.rfind('>');
    const std::size_t from = bracket != std::string_view::npos ? bracket
                             : path.starts_with(library)       ? library.size()
                                                               : 0;
    const std::size_t dot = path.find('.', from);
    return dot == std::string_view::npos ? std::string_view() : path.substr(0, dot);
}

std::string no_place_text(std::string_view what, std::string_view name, std::string_view renaming) {
    return format(
        "the game no longer has the {0} {1}. If it was renamed, write {2}; if it was dropped on purpose, write "
        "schedule.dropped({1});",
        what, in_quotes(name), renaming);
}

std::string no_place_for_type(std::string_view what, std::string_view name,
                              const std::vector<std::string_view>& candidates) {
    return no_place_text(what, name,
                         format("REPRISE_CHANGES({}, was({}))", likely_new_name(candidates), in_quotes(name)));
}

std::string no_place_for_path(std::string_view what, std::string_view name,
                              const std::vector<std::string_view>& candidates) {
    return no_place_text(what, name,
                         format("schedule.renamed({}, {})", in_quotes(name), in_quotes(likely_new_name(candidates))));
}

bool has(const std::vector<std::string_view>& names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

} // namespace

void StoredNames::assign(WorldCore& world) {
    changes_ = world.schedule->changes_;
    const std::vector<const Type*> renamed = renamed_types(world);
    for (std::size_t index = 0; index < changes_.size(); ++index)
        if (!changes_[index].to)
            dropped_.push_back(first_path(changes_[index].from, changes_.first(index), renamed));
    const auto expect_kept = [&](std::string_view name, std::string_view stored_name) {
        if (std::any_of(dropped_.begin(), dropped_.end(),
                        [&](const std::string& gone) { return begins_path(stored_name, gone); }))
            world.refuse(format("the schedule has {}, and also says that it was dropped; if it is new, declare that it "
                                "was renamed from a name that no file has",
                                name));
    };

    for (Cell& cell : world.cells) {
        cell.stored_name = cell.role != Cell::Role::resource ? first_path(cell.name, changes_, renamed)
                           : cell.name == setup_name         ? cell.name
                                                             : cell.type->stored_name;
        expect_kept(cell.name, cell.stored_name);
        cells_.push_back(&cell);
    }
    std::stable_sort(cells_.begin(), cells_.end(),
                     [](const Cell* a, const Cell* b) { return a->stored_name < b->stored_name; });
    for (std::size_t index = 1; index < cells_.size(); ++index)
        if (const Cell& cell = *cells_[index]; cell.stored_name == cells_[index - 1]->stored_name)
            world.refuse(format("files would call both {} and {} {}; declare that the newer was renamed from a name "
                                "that no file has",
                                cells_[index - 1]->name, cell.name, in_quotes(cell.stored_name)));

    std::set<std::string_view> component_names;
    for (const Component& component : world.tables.components()) {
        expect_kept(component.type->name, component.type->stored_name);
        if (!component_names.insert(component.type->name).second)
            world.refuse(format("two different components are named {}", component.type->name));
    }
}

const Cell* StoredNames::find_cell(std::string_view stored_name) const {
    const auto found = std::partition_point(cells_.begin(), cells_.end(),
                                            [&](const Cell* cell) { return cell->stored_name < stored_name; });
    return found != cells_.end() && (*found)->stored_name == stored_name ? *found : nullptr;
}

std::string StoredNames::latest_path(std::string_view stored_name) const {
    std::string path(stored_name);
    for (const ScheduleChange& change : changes_)
        if (change.to)
            path = with_name_replaced(std::move(path), change.from, *change.to);
    return path;
}

bool StoredNames::was_dropped(std::string_view stored_name) const {
    const std::string system(system_of(stored_name));
    return std::any_of(dropped_.begin(), dropped_.end(), [&](const std::string& name) {
        return begins_path(stored_name, name) || with_argument_renamed(system, name, "") != system;
    });
}

// If the file's system is gone as a whole, one line for the system serves for all of its locals.
std::string no_place_for_cell(const WorldCore& world, std::string_view stored_name,
                              const std::vector<std::string_view>& in_file) {
    // A line that is added to the schedule's changes comes last, so it has to start from the latest name.
    const std::string path = world.stored_names.latest_path(stored_name);
    const std::string_view system = system_of(path);
    const bool has_system = std::any_of(world.systems.begin(), world.systems.end(), [&](const BoundSystem& bound) {
        return !system.empty() && begins_path(path, bound.type->name);
    });
    std::vector<std::string_view> candidates;
    for (const Cell& cell : world.cells) {
        if (has(in_file, cell.stored_name) || (cell.role == Cell::Role::resource) != system.empty())
            continue;
        const std::string_view name = system.empty() || has_system ? cell.name : system_of(cell.name);
        if (!has(candidates, name))
            candidates.push_back(name);
    }
    if (system.empty())
        return no_place_for_type("resource", stored_name, candidates);
    return has_system ? no_place_for_path("local", path, candidates) : no_place_for_path("system", system, candidates);
}

std::string no_place_for_component(const WorldCore& world, std::string_view stored_name,
                                   const std::vector<std::string_view>& in_file) {
    std::vector<std::string_view> candidates;
    for (const Component& component : world.tables.components())
        if (!has(in_file, component.type->stored_name) && !component.type->name.starts_with("reprise."))
            candidates.emplace_back(component.type->name);
    return no_place_for_type("component", stored_name, candidates);
}

} // namespace reprise::detail
