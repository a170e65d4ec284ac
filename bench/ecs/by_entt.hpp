#pragma once

#include <entt/entity/registry.hpp>

#include "workload.hpp"

// Storages are looked up once, and only the case that gains by an owning group has one.
namespace ecs_bench::by_entt {

/// Whether to use the functions that take a range of entities. The fastest way is the baseline.
enum class Style : std::uint8_t { one_by_one, ranges };

struct Crowd {
    Crowd() {
        for (std::uint32_t index = 0; index < entity_count; ++index) {
            starting_positions.push_back(position_of(index));
            starting_velocities.push_back(velocity_of(index));
        }
    }

    void create(Style style) {
        if (style == Style::ranges) {
            registry.create(handles.begin(), handles.end());
            positions.insert(handles.begin(), handles.end(), starting_positions.begin());
            velocities.insert(handles.begin(), handles.end(), starting_velocities.begin());
            return;
        }
        auto& entities = registry.storage<entt::entity>();
        for (std::uint32_t index = 0; index < entity_count; ++index) {
            const entt::entity entity = handles[index] = entities.generate();
            positions.emplace(entity, position_of(index));
            velocities.emplace(entity, velocity_of(index));
        }
    }

    [[nodiscard]] std::uint64_t result() const {
        Tally tally;
        for (const auto [entity, position, velocity] : registry.view<Position, Velocity>().each())
            tally.add(position.value, velocity.value);
        for (const auto [entity, position, health] : registry.view<Position, Health>().each())
            tally.add(position.value, {health.current, health.maximum});
        return tally.sum;
    }

    entt::registry registry;
    entt::storage_for_t<Position>& positions = registry.storage<Position>();
    entt::storage_for_t<Velocity>& velocities = registry.storage<Velocity>();
    std::vector<entt::entity> handles = std::vector<entt::entity>(entity_count);
    std::vector<Position> starting_positions;
    std::vector<Velocity> starting_velocities;
};

struct Iterate : Crowd {
    Iterate() { create(Style::ranges); }
    void run() {
        moving.each([](Position& position, const Velocity& velocity) { position.value += velocity.value; });
    }

    decltype(registry.group<Position, Velocity>()) moving = registry.group<Position, Velocity>();
};

struct Lookup : Crowd {
    Lookup() {
        create(Style::ranges);
        for (const std::uint32_t index : shuffled_indices())
            wanted.push_back(handles[index]);
    }
    void run() {
        Vec2 sum;
        for (const entt::entity entity : wanted)
            sum += positions.get(entity).value;
        positions.get(handles[0]).value = sum;
    }

    std::vector<entt::entity> wanted;
};

template <Style Creating, Style Destroying>
struct CreateDestroy : Crowd {
    void run() {
        if (!positions.empty()) {
            if (Destroying == Style::ranges)
                registry.destroy(handles.begin(), handles.end());
            else
                for (const entt::entity entity : handles)
                    registry.destroy(entity);
        } else {
            create(Creating);
        }
    }
};

template <Style Way>
struct AddRemove : Crowd {
    AddRemove() { create(Style::ranges); }
    void run() {
        const bool adds = healths.empty();
        if (Way == Style::ranges && adds)
            healths.insert(handles.begin(), handles.end(), full_health);
        else if (Way == Style::ranges)
            healths.erase(handles.begin(), handles.end());
        else if (adds)
            for (const entt::entity entity : handles)
                healths.emplace(entity, full_health);
        else
            for (const entt::entity entity : handles)
                healths.erase(entity);
    }

    entt::storage_for_t<Health>& healths = registry.storage<Health>();
};

} // namespace ecs_bench::by_entt
