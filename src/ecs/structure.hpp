#pragma once

#include <span>

#include <reprise/ecs/entities.hpp>

namespace reprise::detail {

/// Collects a system's structural changes, and applies them in order when it returns.
class Structure {
public:
    explicit Structure(WorldCore& world) : world_(&world) {}

    Entity create(std::span<const Part> parts);
    bool destroy(Entity entity);
    void add(Entity entity, const Part& part);
    void change(Change kind, Entity entity, const Type& type);
    void set_parent(Entity child, Entity parent);

    /// Applies every request, and those that reactions make meanwhile.
    void apply();

    [[nodiscard]] bool doomed(Entity entity) const { return entity.index < doomed_.size() && doomed_[entity.index]; }
    [[nodiscard]] std::size_t doomed_count() const { return doomed_count_; }

private:
    struct Request {
        Change kind = Change::create;
        Entity entity;
        Entity parent;
        Component* component = nullptr;
        std::size_t extra = 0; ///< For `create`, how many parts follow; for a value, where it waits.
    };
    struct alignas(16) Chunk {
        std::array<std::byte, 16> bytes;
    };

    [[nodiscard]] bool admits();
    [[nodiscard]] Component* declared(const Type& type, std::string_view operation);
    void push_value(Change kind, Entity entity, Component& component, const Part& part);
    void doom(Entity entity);

    void apply_create(std::size_t index);
    void apply_add(const Request& request);
    void apply_change(const Request& request);
    void apply_set_parent(const Request& request);
    void destroy_tree(Entity root);
    void destroy_leaf(Entity entity);
    void move_row(Entity entity, Table& to);
    void remove_row(const Place& place);

    WorldCore* world_;
    std::vector<Request> requests_;
    std::vector<Chunk> values_;
    std::size_t values_used_ = 0;
    std::vector<bool> doomed_;
    std::size_t doomed_count_ = 0;
    std::size_t allowance_ = 0; ///< How many more requests reactions may make while `applying_`.
    bool applying_ = false;
};

} // namespace reprise::detail
