#pragma once

#include <memory>
#include <span>
#include <vector>

#include <reprise/core/vec.hpp>

namespace reprise::bench {

/// A box of a scene. Its mass, friction and damping are the defaults of `physics::Body`.
struct PlacedBox {
    Vec3 half_size;
    Vec3 position;
    Vec3 velocity;
    bool fixed = false;
};

/// Jolt as a game without rollback would run it: no listener, no filter, no saving. Like the module, it uses one
/// thread. Precondition: a world with rigid bodies has been made, which starts Jolt.
class BareJolt {
public:
    explicit BareJolt(std::span<const PlacedBox> boxes);
    ~BareJolt();

    void step();
    /// Notes the present state, to which `go_back` returns.
    void mark();
    void go_back();
    /// Of each box that is not fixed.
    [[nodiscard]] std::vector<Vec3> positions() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise::bench
