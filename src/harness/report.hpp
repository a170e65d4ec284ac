#pragma once

#include <chrono>

#include "harness/arguments.hpp"

namespace reprise::harness::detail {

/// A command's outcome, for people and for scripts.
class Report {
public:
    /// A line for people.
    void say(std::string_view line);
    /// A member of the JSON object; `json` is its value, as JSON.
    void set(std::string_view key, std::string_view json);
    void set_difference(const std::optional<Difference>& difference);
    /// The tick, the digest and the game's summary.
    void add_world(const Program& program, const World& world);
    void fail_check() { passed_ = false; }

    /// Gives the exit status.
    [[nodiscard]] int print(bool as_json) const;

private:
    std::string lines_;
    std::string members_;
    bool passed_ = true;
};

void print_diagnostics(std::span<const Diagnostic> diagnostics, std::string_view file = {});

/// Prints each fault of a run once, up to a limit, and counts them.
class FaultWatch {
public:
    void look(const World& world);
    [[nodiscard]] std::uint64_t count() const { return count_; }

private:
    std::optional<Tick> seen_before_;
    std::uint64_t count_ = 0;
};

/// Shows how far long work has got, if standard error is a terminal.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(Tick done, std::optional<Tick> total);

private:
    bool on_terminal_;
    bool shown_ = false;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

} // namespace reprise::harness::detail
