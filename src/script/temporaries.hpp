#pragma once

#include <deque>

#include <reprise/core/value.hpp>

#include "ecs/internal/world_writer.hpp"

namespace reprise::script::detail {

/// The values that a node puts together, such as a message or the components of a new entity. They last as long as this
/// object. A node may run another meanwhile, so they lie on a stack, whose memory is used again to avoid allocations.
class Temporaries {
public:
    struct Slot {
        struct alignas(16) Chunk {
            std::array<std::byte, 16> bytes;
        };
        const Type* type = nullptr;
        std::vector<Chunk> memory;
    };
    struct Stack {
        std::deque<Slot> slots;
        std::size_t used = 0;
        std::vector<reprise::detail::Part> parts;
    };

    /// Starts with copies of `initial`.
    explicit Temporaries(Stack& stack, std::span<const Value> initial = {});
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;
    ~Temporaries();

    /// The one of this type. If there is none yet, a copy of `from` or a default.
    void* of(const Type& type, const void* from = nullptr);
    /// Creates an entity with all of them as components, and as a view if `view` is set.
    Entity create(const reprise::detail::WorldWriter& world, const Type* view, std::uint64_t key);
    /// One of them, as a component to be copied into the world.
    [[nodiscard]] reprise::detail::Part part(std::size_t index) const;

private:
    Stack* stack_;
    std::size_t first_;
};

} // namespace reprise::script::detail
