#pragma once

#include <cstring>
#include <vector>

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include "workload.hpp"

namespace rollback {

/// How a dense tick finds its entities. An owning group is quick to walk and slows the load. Two storages can be
/// walked in step only because this game keeps them in one order.
enum class Walk : std::uint8_t { view, owning_group, in_step };

/// The same game in an EnTT registry, saved and loaded through its snapshot API. Archives are plain memory that is
/// allocated once, and a load keeps the registry's memory.
class EnttGame {
public:
    EnttGame(Writes writes, Walk walk) : writes_(writes), walk_(walk) {
        if (walk == Walk::owning_group)
            registry_.group<Position, Velocity>();
        registry_.create(handles_.begin(), handles_.end());
        for (std::uint32_t index = 0; index < entity_count; ++index) {
            registry_.emplace<Position>(handles_[index], starting_value(index, 1));
            registry_.emplace<Velocity>(handles_[index], starting_value(index, 2));
            registry_.emplace<Health>(handles_[index], 100, 100);
            registry_.emplace<Aim>(handles_[index], starting_value(index, 3));
        }
        save(snapshots_[0]);
    }

    /// One load and seven saves, as in `FlatGame`.
    void roll_back(std::uint32_t round) {
        load(snapshots_[0]);
        for (int tick = 0; tick < depth; ++tick) {
            if (tick != 0)
                save(snapshots_[tick]);
            step(push_of(round, tick));
        }
    }

    [[nodiscard]] Vec2 position(std::uint32_t index) const { return registry_.get<Position>(handles_[index]).value; }

private:
    using Snapshot = std::vector<std::byte>;
    static constexpr std::size_t snapshot_bytes = entity_count * (5 * sizeof(entt::entity) + 4 * sizeof(Vec2)) + 64;

    struct Writer {
        std::byte* cursor;
        template <class T>
        void operator()(const T& value) {
            std::memcpy(std::exchange(cursor, cursor + sizeof value), &value, sizeof value);
        }
    };
    struct Reader {
        const std::byte* cursor;
        template <class T>
        void operator()(T& value) {
            std::memcpy(&value, std::exchange(cursor, cursor + sizeof value), sizeof value);
        }
    };

    // Flattened, so that the archive stays in a register.
    template <class Snapshots, class Archive>
    [[gnu::flatten]] static void transfer(Snapshots&& snapshots, Archive archive) {
        snapshots.template get<entt::entity>(archive)
            .template get<Position>(archive)
            .template get<Velocity>(archive)
            .template get<Health>(archive)
            .template get<Aim>(archive);
    }

    void save(Snapshot& snapshot) const {
        Writer writer{snapshot.data()};
        writer(picker_);
        transfer(entt::snapshot(registry_), writer);
    }

    void load(const Snapshot& snapshot) {
        registry_.clear<Position, Velocity, Health, Aim>();
        registry_.storage<entt::entity>().clear();
        Reader reader{snapshot.data()};
        reader(picker_);
        transfer(entt::snapshot_loader(registry_), reader);
    }

    void step(Push push) {
        if (writes_ == Writes::dense) {
            const auto visit = [push](Position& position, const Velocity& velocity) { move(position, velocity, push); };
            if (walk_ == Walk::view)
                return registry_.view<Position, const Velocity>().each(visit);
            if (walk_ == Walk::owning_group)
                return registry_.group<Position, Velocity>().each(visit);
            auto velocity = registry_.storage<Velocity>().cbegin();
            for (Position& position : registry_.storage<Position>())
                visit(position, *velocity++);
            return;
        }
        auto& positions = registry_.storage<Position>();
        Picker picker = picker_;
        picker.stir(push);
        for (std::uint32_t count = 0; count < sparse_writes; ++count)
            shove(positions.get(handles_[picker.next()]), push);
        picker_ = picker;
    }

    Writes writes_;
    Walk walk_;
    entt::registry registry_;
    std::vector<entt::entity> handles_ = std::vector<entt::entity>(entity_count);
    Picker picker_;
    std::vector<Snapshot> snapshots_ = std::vector<Snapshot>(depth, Snapshot(snapshot_bytes));
};

} // namespace rollback
