#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include <reprise/ecs/detail/storage.hpp>

namespace reprise::detail {

/// An entity's own time. It stores when it started and froze, not its reading, so a running clock costs no write.
struct Clock {
    Tick origin = 0;       ///< The tick of creation, plus the ticks that earlier freezes took.
    Tick frozen_from = 0;  ///< The first tick of the latest freeze.
    Tick frozen_until = 0; ///< The tick after its last; 0 if the entity was never frozen.

    [[nodiscard]] bool frozen_on(Tick tick) const { return tick >= frozen_from && tick < frozen_until; }
    [[nodiscard]] Tick read_on(Tick tick) const {
        return tick - origin - std::clamp(tick - frozen_from + 1, 0, frozen_until - frozen_from);
    }
};
REPRISE_FIELDS(Clock, origin, frozen_from, frozen_until);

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
    /// An entity is doomed from the request to destroy it until `release`. That never outlasts a system's turn, so it
    /// need not rewind.
    void doom(Entity entity) {
        if (entity.index >= fates_.size()) [[unlikely]]
            fates_.resize(2 * std::size_t{indices()});
        if (std::exchange(fates_[entity.index], Fate::doomed) == Fate::lives)
            ++doomed_count_;
    }
    /// Precondition: it is doomed, and has no children left.
    void release(Entity entity) {
        fates_[entity.index] = Fate::lives;
        --doomed_count_;
        detach(entity.index);
        write_clock(entity.index) = {};
        set_place({entity.index, 0}, 0, 0);
        add_free({entity.index, std::max(entity.generation + 1, 1U)});
    }

    [[nodiscard]] bool exists(Entity entity) const {
        return entity && entity.index < places_->size() && place(entity.index).generation == entity.generation;
    }
    [[nodiscard]] bool is_doomed(Entity entity) const {
        return entity.index < fates_.size() && fates_[entity.index] == Fate::doomed;
    }
    /// How many entities exist and are not doomed.
    [[nodiscard]] std::size_t living() const { return indices() - free_->size() - doomed_count_; }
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

    [[nodiscard]] const Clock* clocks() const { return clocks_->rows<Clock>(); }
    [[nodiscard]] const Clock& clock(std::uint32_t index) const { return clocks()[index]; }
    [[nodiscard]] Clock& write_clock(std::uint32_t index) { return clocks_->write<Clock>(index); }

    /// For building a world from a save or from another world.
    void add_index();
    void add_free(Entity next) { free_->push(next); }

private:
    enum class Fate : std::uint8_t { lives, doomed };

    void unlink(std::uint32_t child);

    /// This column is not hashed, since a table's index depends on discarded ticks. The tables hold the same facts.
    Column* places_;
    Column* free_; ///< The handles to give out next, last first.
    Column* families_;
    Column* clocks_;
    std::vector<Fate> fates_; ///< By entity index. The entities beyond its end live.
    std::size_t doomed_count_ = 0;
};

} // namespace reprise::detail
