// The plan of the map: equal courts in rows, each with a gate in its north wall. Those of the last row lead out.
#pragma once

#include <reprise/core/random.hpp>

#include "gate/rules/state.hpp"

namespace gate {

class Map {
public:
    static constexpr Vec2 court_size{36, 38};
    static constexpr Fixed gate_width = 4;
    static constexpr Fixed wall_thickness = 1;
    /// A court has its hedges by one of so many plans, so that maps for finding paths can be content.
    static constexpr int plans = 16;

    /// As nearly square as it can be, with at most twelve guards in a court.
    explicit Map(const Settings& settings);

    [[nodiscard]] int guards() const { return guards_; }
    [[nodiscard]] int courts() const { return columns_ * rows_; }
    [[nodiscard]] Vec2 size() const { return {court_size.x * columns_, court_size.y * rows_}; }
    /// Where the intruder climbs in.
    [[nodiscard]] Vec2 hatch() const { return {court_size.x * (columns_ / 2) + court_size.x / 2, 1.2_fx}; }
    /// The middle of the gate of the court around `place`.
    [[nodiscard]] static Vec2 gate_of(Vec2 place);

    /// The south-west corner of the court around `place`.
    [[nodiscard]] static Vec2 corner_of(Vec2 place);
    /// The plan of the court with this corner.
    [[nodiscard]] static int plan_at(Vec2 corner, const Planting& planting);
    /// A plan's hedges, from the court's corner.
    [[nodiscard]] static std::vector<space::Box> hedges(int plan);

    /// Its walls and its hedges.
    [[nodiscard]] std::vector<space::Box> walls(int court, const Planting& planting) const;
    [[nodiscard]] Duty duty(int guard, RandomGenerator& random) const;

private:
    [[nodiscard]] Vec2 corner(int court) const {
        return {court_size.x * (court % columns_), court_size.y * (court / columns_)};
    }

    int guards_;
    int columns_ = 1;
    int rows_ = 1;
};

} // namespace gate
