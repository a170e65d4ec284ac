#pragma once

#include <reprise/harness/program.hpp>

#include "core/internal/json_output.hpp"
#include "harness/internal/console.hpp"

namespace reprise::harness::detail {

using reprise::detail::JsonOutput;

/// A command's outcome, for people and for scripts.
class Report {
public:
    /// A line for people.
    void say(const std::string& line) { lines_ += line + '\n'; }
    void forget_lines() { lines_.clear(); }
    /// A member of the object that `--json` prints.
    void set(const std::string& key, JsonOutput value) { json_[key] = std::move(value); }
    void set_difference(const std::optional<Difference>& difference);
    /// The tick, the digest and the game's summary.
    void add_world(const Program& program, const World& world);
    /// The count and the first of the faults, for a player's match, which they do not fail.
    void add_faults(const FaultLog& faults);
    /// The same for a developer's check, which fails if there are any.
    void check_faults(const FaultLog& faults);
    void fail_check() { set("ok", false); }

    [[nodiscard]] bool is_ok() const { return json_.at("ok").get<bool>(); }
    [[nodiscard]] const std::string& lines() const { return lines_; }
    [[nodiscard]] const JsonOutput& json() const { return json_; }

    /// Writes it to standard output, and gives the exit status.
    [[nodiscard]] int print(bool as_json) const;

private:
    std::string lines_;
    JsonOutput json_ = {{"ok", true}};
};

} // namespace reprise::harness::detail
