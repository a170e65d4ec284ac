#pragma once

#include <algorithm>
#include <span>

#include <reprise/ecs/detail/storage.hpp>

#include "ecs/internal/clock.hpp"
#include "state/store.hpp"

namespace reprise::detail {

/// An entity's place in the hierarchy, by index.
struct Family {
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    std::uint32_t parent = none;
    std::uint32_t first_child = none;
    std::uint32_t last_child = none;
    std::uint32_t next_sibling = none;
    std::uint32_t previous_sibling = none;
};
REPRISE_FIELDS(Family, parent, first_child, last_child, next_sibling, previous_sibling);

/// Which entities exist: their handles, the free list, the hierarchy and the clocks. A free index holds default values.
class Roster {
public:
    static constexpr std::uint32_t max_entities = 1U << 24;

    explicit Roster(Store& store);

    /// Takes the handle that was freed last, or else the lowest unused index. Null at the limit.
    [[nodiscard]] Entity allocate(Tick now) {
        Entity entity{indices(), 1};
        if (free_->size() != 0)
            entity = free_->pop<Entity>();
        else if (indices() < max_entities)
            add_index();
        else
            return {};
        set_place(entity, 0, 0);
        write_clock(entity.index).origin = now;
        return entity;
    }
    /// Precondition: it has no children left.
    void release(Entity entity) {
        detach(entity.index);
        write_clock(entity.index) = {};
        set_place({entity.index, 0}, 0, 0);
        add_free({entity.index, std::max(entity.generation + 1, 1U)});
    }

    [[nodiscard]] bool exists(Entity entity) const {
        return entity && entity.index < places_->size() && place(entity.index).generation == entity.generation;
    }
    /// Null for `Family::none` and for a free index.
    [[nodiscard]] Entity at(std::uint32_t index) const {
        return index < places_->size() && place(index).generation != 0 ? Entity{index, place(index).generation}
                                                                       : Entity{};
    }
    [[nodiscard]] std::uint32_t indices() const { return places_->size(); }
    [[nodiscard]] std::span<const Entity> free_list() const { return {free_->rows<Entity>(), free_->size()}; }

    [[nodiscard]] const Column& places() const { return *places_; }
    [[nodiscard]] const Place& place(std::uint32_t index) const { return places_->rows<Place>()[index]; }
    void set_place(Entity entity, std::uint32_t table, std::uint32_t row) {
        places_->write<Place>(entity.index) = {entity.generation, table, row};
    }
    [[nodiscard]] Column::Editor<Place> edit_places() { return places_->edit<Place>(); }

    [[nodiscard]] const Family& family(std::uint32_t index) const { return families_->rows<Family>()[index]; }
    [[nodiscard]] bool has_children(std::uint32_t index) const { return family(index).first_child != Family::none; }
    template <class Visit>
    void each_child(std::uint32_t parent, Visit visit) const {
        for (auto child = family(parent).first_child; child != Family::none; child = family(child).next_sibling)
            visit(child);
    }
    /// Whether `index` is `root` or lies beneath it.
    [[nodiscard]] bool descends_from(std::uint32_t index, std::uint32_t root) const;
    void attach(std::uint32_t child, std::uint32_t parent);
    void detach(std::uint32_t child) {
        if (family(child).parent != Family::none)
            unlink(child);
    }

    [[nodiscard]] const Column& clocks() const { return *clocks_; }
    [[nodiscard]] const Clock& clock(std::uint32_t index) const { return clocks_->rows<Clock>()[index]; }
    [[nodiscard]] Clock& write_clock(std::uint32_t index) { return clocks_->write<Clock>(index); }

    /// For building a world from a save or from another world.
    void add_index();
    void add_free(Entity next) { free_->push(next); }

private:
    void unlink(std::uint32_t child);

    Column* places_; ///< It is not hashed, since a table's index depends on discarded ticks. The tables hold the same
                     ///< facts.
    Column* free_;   ///< The handles to give out next, last first.
    Column* families_;
    Column* clocks_;
};

} // namespace reprise::detail
