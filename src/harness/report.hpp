#pragma once

#include "core/internal/json_output.hpp"
#include "harness/arguments.hpp"
#include "harness/internal/console.hpp"

namespace reprise::harness::detail {

/// A command's outcome, for people and for scripts.
class Report {
public:
    /// A line for people.
    void say(const std::string& line) { lines_ += line + '\n'; }
    /// A member of the object that `--json` prints.
    void set(const std::string& key, JsonOutput value) { json_[key] = std::move(value); }
    void set_difference(const std::optional<Difference>& difference);
    /// The tick, the digest and the game's summary.
    void add_world(const Program& program, const World& world);
    void fail_check() { set("ok", false); }

    /// Writes it to standard output, and gives the exit status.
    [[nodiscard]] int print(bool as_json) const;

private:
    std::string lines_;
    JsonOutput json_ = {{"ok", true}};
};

/// Prints each fault of a run once, up to a limit, and counts them.
class FaultWatch {
public:
    void look(const World& world);
    [[nodiscard]] std::uint64_t count() const { return count_; }

private:
    std::optional<Tick> seen_before_;
    std::uint64_t count_ = 0;
};

} // namespace reprise::harness::detail
