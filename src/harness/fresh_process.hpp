#pragma once

#include <optional>
#include <vector>

#include "harness/commands.hpp"

namespace reprise::harness::detail {

/// The last part of `synctest`. It finds state that a process sets once and keeps, such as a cached static, which all
/// worlds of one process share. So it has new processes play parts of the match again.
///
/// A new process gets the very command line of this one. The game's flags, its content and its threads are then the
/// same, whatever its `main` does with them. An environment variable tells it what to continue.
class FreshProcessTest {
public:
    /// `start` is the world before the first step.
    FreshProcessTest(const Context& context, const World& start);

    /// False with `--no-fresh-process`, or if running this program again would not lead to this test: the process's own
    /// command line asks for none, as in a unit test, or it is not the first of the process.
    [[nodiscard]] bool is_possible() const { return start_.has_value(); }
    /// Notes the input of the next tick. Ticks after the first hour are left out.
    void add(const TickInput& input);
    /// The first difference, with this process on the left. Precondition: `is_possible()`.
    [[nodiscard]] Result<std::optional<Difference>> run() const;

private:
    [[nodiscard]] World world_after(std::size_t ticks) const;
    [[nodiscard]] Result<std::optional<Difference>> continue_between(std::size_t first, std::size_t end) const;

    const Context* context_;
    std::optional<World> start_;
    std::vector<TickInput> inputs_;
};

/// In a process that a `FreshProcessTest` started, this continues the match and ends the process. Otherwise it returns.
void serve_if_fresh_process(const Context& context);

} // namespace reprise::harness::detail
