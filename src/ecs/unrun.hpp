#pragma once

#include <span>

#include <reprise/ecs/detail/storage.hpp>

// A machine or a tree does nothing unless the schedule has the system that it was built for. Content may well hold one
// that a schedule never uses, so the mistake shows only when an entity is given a component that follows it.
namespace reprise::detail {

/// The items that need a system, and that a `component` can follow.
[[nodiscard]] std::vector<const Content::Item*> items_followed_by(const Type& component, const Content& content);

/// Reports a fault for each of `entities`, which have just been given the component, if it follows an `unrun` item.
void report_unrun(const Component& component, std::span<const Entity> entities);

} // namespace reprise::detail
