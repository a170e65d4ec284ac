#pragma once

#include <span>

#include <reprise/ecs/entities.hpp>

namespace reprise::detail {

/// Collects a system's structural changes (create, destroy, add, remove, enable, disable, set a parent), and applies
/// them in order when the system returns. Each of them can move rows between tables, which would break the system's
/// loops and references if it happened at once.
///
/// A request appends its entity to `subjects_` and its component values to `values_`. Consecutive requests of the same
/// kind and type share one `Batch`. `apply` then moves the rows of a batch together, a column at a time, for as long as
/// they come from the same table. If a system listens for the change, they go one by one instead, so that each reaction
/// sees the world as it is right after its own message. Requests that reactions make are appended and applied in the
/// same pass, up to a limit.
class Structure {
public:
    explicit Structure(WorldCore& world) : world_(&world) {}

    /// These return memory in which the caller must construct the values before it makes another request.
    [[nodiscard]] Staged stage_create(std::span<const Type* const> types);
    [[nodiscard]] std::byte* stage_add(Entity entity, const Type& type);

    Entity create(std::span<const Part> parts);
    bool destroy(Entity entity);
    void add(Entity entity, const Part& part);
    void change(Change kind, Entity entity, const Type& type);
    void set_parent(Entity child, Entity parent);

    /// Applies every request, and those that reactions make meanwhile.
    void apply();
    /// Frees large buffers after the set-up, which may make far more requests than any tick. Precondition: none is
    /// waiting.
    void release_spare_memory();

private:
    /// Requests that differ only in their subjects and values.
    struct Batch {
        Change kind = Change::create;
        std::size_t subject = 0; ///< The index of the first entity still to do. They end where the next batch starts.
        std::size_t value = 0;   ///< The offset of that entity's values in `values_`.
        std::size_t value_bytes = 0;
        Component* component = nullptr;
        Entity parent;
        std::size_t first_type = 0; ///< Of the components to create with.
        std::size_t type_count = 0;
    };
    /// Which requests can still join the last batch.
    struct OpenBatch {
        bool is_open = false;
        Change kind = Change::create;
        const Type* type = nullptr;
    };
    struct alignas(staging_alignment) Chunk {
        std::array<std::byte, staging_alignment> bytes;
    };

    /// Whether another request is allowed. Only reactions have a limit.
    [[nodiscard]] bool admits() { return !applying_ || admits_reaction(); }
    [[nodiscard]] bool admits_reaction();
    [[nodiscard]] Component* declared(const Type& type, std::string_view operation);
    [[nodiscard]] bool continues(Change kind, const Type* type) const {
        return open_batch_.is_open && open_batch_.kind == kind && open_batch_.type == type;
    }
    /// The fast path: adds a request to the last batch if that needs no checks that could fault and no allocation. It
    /// calls no function, so the usual request saves no registers.
    [[nodiscard]] bool join(Change kind, Entity entity, const Type& type);
    [[nodiscard]] std::byte* stage_any_add(Entity entity, const Type& type);
    void stage_any_change(Change kind, Entity entity, const Type& type);
    Batch& open(Change kind, Component* component);
    void open_create(std::span<const Type* const> types);
    void add_subject(Entity entity);
    [[nodiscard]] std::byte* take_room(std::size_t bytes);
    [[nodiscard]] std::byte* value_at(std::size_t offset) {
        return reinterpret_cast<std::byte*>(values_.data()) + offset;
    }

    // Each of these applies the first of `count` requests and as many more as can move with it, and returns how many.
    [[nodiscard]] std::size_t apply_some(const Batch& batch, std::size_t count);
    [[nodiscard]] std::size_t apply_create(const Batch& batch, std::size_t count);
    [[nodiscard]] std::size_t apply_destroy(const Batch& batch, std::size_t count);
    [[nodiscard]] std::size_t apply_add(const Batch& batch, std::size_t count);
    [[nodiscard]] std::size_t apply_change(const Batch& batch, std::size_t count);
    void apply_set_parent(Entity child, Entity parent);

    [[nodiscard]] Table& table_to_create_in(std::span<const Type* const> types);
    [[nodiscard]] Table& table_of(Entity entity) const;
    void destroy_tree(Entity root);
    std::size_t move_out(std::span<const Entity> entities, Table* to);

    WorldCore* world_;
    OpenBatch open_batch_;
    std::vector<Batch> batches_;
    std::vector<Entity> subjects_; ///< Only `subject_count_` are in use, so that appending needs no call.
    std::size_t subject_count_ = 0;
    std::vector<const Type*> types_;
    std::vector<const Type*> part_types_;
    std::vector<Chunk> values_;
    std::size_t value_bytes_ = 0;
    std::size_t allowance_ = 0; ///< How many more requests reactions may make while `applying_`.
    bool applying_ = false;
};

} // namespace reprise::detail
