#pragma once

#include <reprise/fsm/catalogue.hpp>

namespace reprise::fsm {
namespace detail {
struct Program;
}

/// The most states in one instruction set.
inline constexpr std::size_t max_states = 4096;
/// The most states on a path from an outermost state to an innermost one.
inline constexpr std::size_t max_nesting = 8;
/// The most states that `push` can have suspended in one machine.
inline constexpr std::size_t max_suspended = 8;
/// The most changes that may follow from one call into a machine. More are dropped, and that is a fault.
inline constexpr int max_chain = 64;

/// What machines do in each state and on each transition. A `Builder` puts it into the content, where any number of
/// machines share it.
class InstructionSet {
public:
    explicit InstructionSet(std::shared_ptr<const detail::Program> program) : program_(std::move(program)) {}

    /// The names of its states, as declared.
    [[nodiscard]] std::vector<std::string_view> states() const;
    /// The types that it knows.
    [[nodiscard]] const Catalogue& catalogue() const;

    /// Diagrams of its states and declared transitions. They cannot show a `transit` that only a handler calls.
    [[nodiscard]] std::string to_mermaid() const;
    [[nodiscard]] std::string to_dot() const;

    // The rest is no promise to users.
    /// Finds every problem that a machine's file shows without its game. With a catalogue, that includes the names of
    /// types and their fields. The result serves for diagrams; it cannot run.
    [[nodiscard]] static Result<InstructionSet>(check)(const Json& json, const Catalogue* catalogue = nullptr);
    /// For `Content`.
    [[nodiscard]] reprise::detail::ItemFacts item_facts(const Content& content) const;

private:
    friend struct detail::Program;
    std::shared_ptr<const detail::Program> program_;
};

} // namespace reprise::fsm
