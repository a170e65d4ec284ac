#pragma once

#include <reprise/state/string.hpp>

#include "script/program.hpp"

// The component that holds an entity's graphs, and its stored form. In a world an instance is a block of bytes whose
// layout the compiler chose. A save holds names in place of offsets, and the graph's hash. If the hash still matches on
// loading, the bytes are rebuilt and checked. If not, the instance restarts, and its old states are kept as a `Change`
// until the entity's next turn, when the world can be changed to release what they held.
namespace reprise::script::detail {
/// `Program::hash`. Digests leave it out, since they are fixed to cover `Program::version_1_hash` alone.
struct PlayHash {
    std::uint64_t value = 0;
};
} // namespace reprise::script::detail

template <>
struct reprise::detail::Describe<reprise::script::detail::PlayHash> {
    static constexpr bool rewinds = true;
    static Type type() {
        Type number = number_type(basics_of<script::detail::PlayHash>, Kind::unsigned_integer);
        number.digested = false;
        return number;
    }
};

namespace reprise::script::detail {

struct StoredVariable {
    std::string name;
    ValueType type = ValueType::boolean;
    std::string value;
    static std::string reprise_name() { return "reprise.GraphVariable"; }
};
REPRISE_FIELDS(StoredVariable, name, type, value);

/// An active state. It has enough to release what the state holds even when its graph is gone.
struct StoredState {
    std::string node;
    std::string type;
    std::string owner;  ///< A node; empty for the instance.
    bool inner = false; ///< Whether it is in the owner's inner scope, and not in its `While`.
    Tick due = 0;
    std::vector<std::int64_t> numbers; ///< The words of its data, without the zeros at their end.
    std::string text;
    reprise::detail::StoredValue data;
    static std::string reprise_name() { return "reprise.GraphState"; }
};
REPRISE_FIELDS(StoredState, node, type, owner, inner, due, numbers, text, data);

struct StoredInstance {
    std::string graph;
    std::uint64_t hash = 0; ///< `Program::version_1_hash`.
    std::uint32_t serial = 0;
    bool started = false;
    std::vector<StoredVariable> variables; ///< Those that differ from their initial value.
    std::vector<StoredState> states;
    PlayHash play_hash; ///< 0 in a file of format 1.
    static std::string reprise_name() { return "reprise.GraphInstance"; }
};
REPRISE_FIELDS(StoredInstance, graph, hash, serial, started, variables, states, play_hash);

/// What is left of an instance that was loaded under a changed graph.
struct Change {
    std::string report;
    std::vector<StoredState> states;
    static std::string reprise_name() { return "reprise.GraphChange"; }
};
REPRISE_FIELDS(Change, report, states);

struct StoredInstances {
    std::uint32_t last_serial = 0;
    std::vector<StoredInstance> instances;
    std::vector<StoredVariable> shared;
    std::vector<Change> changes;
    static std::string reprise_name() { return "reprise.Graphs"; }
};
REPRISE_FIELDS(StoredInstances, last_serial, instances, shared, changes);

struct InstanceState {
    Ref<Graph> graph;
    std::uint32_t serial = 0;
    Vector<std::uint8_t> bytes; ///< Never resized, so it stays in place while a graph runs.
    /// Empty until a long text is stored, and from then on a `ValueBytes` for each of `Program::texts`.
    Vector<std::uint8_t> spill;

    [[nodiscard]] Status status() const { return static_cast<Status>(*bytes.data()); }
    [[nodiscard]] const Record* records() const {
        return reinterpret_cast<const Record*>(bytes.data() + records_offset);
    }
    [[nodiscard]] const std::int64_t* words(const CompiledNode& node) const {
        return reinterpret_cast<const std::int64_t*>(bytes.data() + node.data);
    }
    /// The value at an offset in `bytes`.
    [[nodiscard]] Datum load(const Program& program, ValueType type, std::uint32_t at) const;
    bool store(const Program& program, ValueType type, std::uint32_t at, const Datum& value);
    /// The same for a value that `print` wrote. False if it cannot be read.
    bool store_printed(const Program& program, ValueType type, std::uint32_t at, std::string_view text);
};
REPRISE_FIELDS(InstanceState, graph, serial, bytes, spill);

/// A state that is being read from a save. Its record and its numbers are in place.
struct RestoredState {
    const StoredState& stored;
    const Content& content;
    InstanceState& instance;
    Record& record;
    std::int64_t* words;
    Result<>& outcome; ///< May say why it does not fit.

    [[nodiscard]] bool first_word_within(std::int64_t least, std::int64_t most) const {
        return words[0] >= least && words[0] <= most;
    }
};

/// A variable of entity scope. Graphs share it if they give it the same stored name and type.
struct SharedVariable {
    std::uint64_t id = 0;
    ValueType type = ValueType::boolean;
    std::array<std::uint8_t, size_of(ValueType::text)> bytes{};
    String name;
    Vector<std::uint8_t> spill; ///< Empty unless it holds a long text.

    [[nodiscard]] Datum load() const { return detail::load(type, spill.empty() ? bytes.data() : spill.data()); }
    bool store(const Datum& value);
};
REPRISE_FIELDS(SharedVariable, id, type, bytes, name, spill);

/// The component. Only the runtime adds it, so that no instance can be replaced without ending.
struct Instances {
    reprise::detail::WakeTick wake;
    std::uint32_t last_serial = 0;
    Vector<InstanceState> all; ///< Oldest first.
    Vector<SharedVariable> shared;
    String changes; ///< An encoded list of `Change`, until the entity's next turn.

    /// Adds an instance that has yet to start, and those of its variables of entity scope that are new.
    void add(const Program& program, std::uint32_t serial);
    /// The index in `shared`, or its size.
    [[nodiscard]] std::size_t find_shared(std::uint64_t id, ValueType type) const;
    /// Null if it has ended.
    [[nodiscard]] const InstanceState* find(std::uint32_t serial) const;

    [[nodiscard]] StoredInstances to_stored(const Content& content) const;
    [[nodiscard]] StoredInstances to_shown(const Content& content) const;
    static Result<Instances> from_stored(const StoredInstances& stored, const Content& content);
    static std::string reprise_name() { return "reprise.Graphs"; }
    /// For the checksum.
    void write_canonical(reprise::detail::CanonicalBytes& out) const;
};
REPRISE_FIELDS(Instances, wake, last_serial, all, shared, changes);

/// The first tick on which an instance that has not ended is due.
[[nodiscard]] inline Tick next_deadline(const InstanceState& instance, const Program& program) {
    Tick wake = instance.status() == Status::pending ? 0 : never;
    for (const Record& record : std::span(instance.records(), program.states.size()))
        wake = record.phase == Phase::active ? std::min(wake, record.due) : wake;
    return wake;
}

} // namespace reprise::script::detail
