#pragma once

#include <reprise/sim/difference.hpp>

namespace reprise {

/// Finds state that does not roll back. It runs three worlds: one is never rewound, one is rewound and simulated
/// again on every tick, and one is loaded from a save every 64 ticks. Their checksums are compared after every system.
/// It also fails on a fault, on a member that was never given a value, and on a call of the C library's `sin` and the
/// like.
class SyncTest {
public:
    /// Starts a new match twice, rewinding `depth` ticks (1 to 600). The options' history is not used.
    [[nodiscard]] static Result<SyncTest> start(const Game& game, WorldOptions options, Tick depth);
    /// Starts from two clones of `world`.
    [[nodiscard]] static Result<SyncTest> start(const World& world, Tick depth);

    SyncTest(SyncTest&& other) noexcept;
    SyncTest& operator=(SyncTest&& other) noexcept;
    ~SyncTest();

    /// Simulates one more tick, and then the last `depth` again. Does nothing once the test has stopped.
    void step(const TickInput& input);
    /// Compares all state, which also finds writes that went around the journal. `step` does so every 64 ticks.
    void compare_fully();

    /// Whether it has found something other than a fault. After a fault it goes on, so that all are counted.
    [[nodiscard]] bool stopped() const;
    /// The faults of the world that is never rewound.
    [[nodiscard]] const FaultLog& faults() const;
    /// What stopped the test, or else the first fault. A difference has the world that is never rewound on the left.
    /// Any other finding has its explanation there, and nothing on the right.
    [[nodiscard]] const std::optional<Difference>& failure() const;
    /// Whether the failure is in the loaded world, rather than the one that is rewound.
    [[nodiscard]] bool failed_after_loading() const;
    /// The world that is rewound.
    [[nodiscard]] const World& world() const;
    /// How many ticks have been simulated again.
    [[nodiscard]] std::uint64_t resimulated_ticks() const;

private:
    struct State;
    explicit SyncTest(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace reprise
