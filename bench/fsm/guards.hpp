#pragma once

#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

// The same guards for every contestant. Each goes from idle to patrol to chase and back, whenever its timeout ends.
namespace reprise::bench {

enum class Duty : std::uint8_t { idle, patrol, chase };

struct Guard {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t energy = 0;
    std::uint32_t alertness = 0;
    std::uint32_t dice = 0;

    void doze() {
        energy += 2;
        alertness -= 1;
    }
    void walk() {
        x += 1;
        energy -= 1;
        alertness += 1;
    }
    void run() {
        x += 3;
        y += 2;
        energy -= 3;
    }
    /// From 30 to 90 ticks.
    int next_timeout() {
        dice = dice * 1664525 + 1013904223;
        return 30 + static_cast<int>((dice >> 16) % 61);
    }

    bool operator==(const Guard& other) const {
        return std::tie(x, y, energy, alertness, dice) ==
               std::tie(other.x, other.y, other.energy, other.alertness, other.dice);
    }
};

/// How one guard begins. Its first timeout is drawn like any other.
struct Recruit {
    Guard guard;
    Duty duty = Duty::idle;
};

class Contestant {
public:
    virtual ~Contestant() = default;
    virtual void tick() = 0;
    [[nodiscard]] virtual std::vector<Guard> guards() const = 0;
};

std::unique_ptr<Contestant> by_switch(const std::vector<Recruit>& recruits);
std::unique_ptr<Contestant> by_msm(const std::vector<Recruit>& recruits);
std::unique_ptr<Contestant> by_reprise(const std::vector<Recruit>& recruits);

} // namespace reprise::bench
