#pragma once

#include "space/scene.hpp"

// How a mover's body travels, whichever way is up.
//
// Every motion is swept with the *hull*, which is the body less a thin skin. The hull never enters anything, so nothing
// tunnels. It also stays clear of whatever the body merely touches, so it cannot catch on a seam, and a body fits
// through a gap of exactly its size. When the hull hits something, the body goes only as far as where it touches that
// part. A motion that ends within the skin hits nothing, and `settle` pushes the body back out.
namespace reprise::space::stages {

inline constexpr Fixed skin = mover_tolerance / 2;
/// A body touches what is this close.
inline constexpr Fixed contact_gap = skin * 4;

/// Where a motion ends.
struct Stop : PartHit {
    Vec2 offset; ///< From where the motion began.
};

class MovingBody {
public:
    MovingBody(const Shape& shape, Vec2 start, const Scene& surroundings);

    Scene scene;
    Vec2 position;

    [[nodiscard]] Shape shape() const { return body_.moved(position); }
    [[nodiscard]] Shape hull_at(Vec2 place) const { return hull_.moved(place); }
    [[nodiscard]] Vec2 centre() const { return position + centre_; }
    [[nodiscard]] Fixed radius() const { return body_.radius(); }
    /// How far it reaches from its centre along `direction`.
    [[nodiscard]] Fixed half_size(Vec2 direction) const { return extent_along(body_, direction, centre_); }

    /// What would stop the body on its way from `from` along `motion`.
    [[nodiscard]] std::optional<Stop> trace(Vec2 from, Vec2 motion) const;
    /// What it touches in a `direction` of length 1, at `from`.
    [[nodiscard]] std::optional<Stop> touch(Vec2 from, Vec2 direction) const;

    /// Moves until something stops it.
    std::optional<Stop> advance(Vec2 motion);
    /// Moves, and goes on along whatever it hits. Gives the last hit; `is_cornered` says that it could not go on.
    std::optional<Stop> glide(Vec2 motion, bool* is_cornered = nullptr);
    /// Pushes the body out of a part that is within its skin.
    void rest_on(const Part& part);
    /// The same for every solid part.
    void settle();
    /// Moves a body that is inside the stage to a free place nearby, rather toward `up`. False if there is none.
    [[nodiscard]] bool escape(Vec2 up);

private:
    void nudge(Vec2 offset);

    Shape body_;
    Shape hull_;
    Vec2 centre_;
};

/// A very small shape, with which to feel for ground. Unlike a ray it cannot slip through a seam.
constexpr Shape feeler_at(Vec2 point) {
    return Box::around(point, {skin / 4, skin / 4});
}

/// What is wrong with the settings of a mover, or null.
[[nodiscard]] const char* flaw_in(const Mover& mover);

} // namespace reprise::space::stages
