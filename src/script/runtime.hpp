#pragma once

#include <reprise/actor/actors.hpp>
#include <reprise/behaviour/detail/turn.hpp>

#include "script/instances.hpp"
#include "script/internal/inspect.hpp"
#include "script/mailbox.hpp"
#include "script/temporaries.hpp"

namespace reprise::script::detail {

using reprise::detail::Binder;
using reprise::detail::Turn;

/// Finds the instances of one world, starts them and gives them their turns. It also holds what they share while a tick
/// runs. None of that outlasts the tick, so it need not rewind.
class Runtime {
public:
    /// The standard nodes' access to the world.
    struct Reach {
        actor::Actors actors;
        Entities entities;
        Random random;
        friend REPRISE_BUNDLE(Reach, actors, entities, random);
    };
    struct PulseCount {
        Instance instance;
        std::uint32_t count = 0;
        std::uint32_t next = 0; ///< The entity's next counter, from 1.
    };
    struct HeldOverride {
        std::int64_t priority;
        OverrideMode mode;
        Datum value;
    };

    Runtime() = default;
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime() { clear(); }

    /// The world's one runtime, with the access of a field that reads graphs, or of one that drives them.
    [[nodiscard]] static Runtime& bind_reader(reprise::detail::LocalBinder& binder);
    [[nodiscard]] static Runtime& bind_writer(Binder& binder);
    [[nodiscard]] static Runtime* of(const World& world);
    [[nodiscard]] static Runtime& of(const ReadScripts& scripts) { return *scripts.runtime_; }
    /// Binds the nodes' access and the reactions of the `System`.
    void attach(Binder& binder);
    [[nodiscard]] bool attached() const { return query_ != nullptr; }
    /// Forgets what a tick has left.
    void clear();

    void run_tick();

    [[nodiscard]] const Instances* find(Entity entity) const;
    /// Null if it has ended.
    [[nodiscard]] const InstanceState* find(Instance instance) const;
    /// Journals the entity's instances, and has their wake-up tick worked out again. Precondition: it has some.
    Instances& write(Entity entity);
    Instances& write(const Turn& turn) {
        return turn.state_column != nullptr ? note_written(turn.state_column->write<Instances>(turn.row))
                                            : write(turn.entity);
    }
    /// Visits each entity that has instances, in table order, and then those that got their first in this system.
    template <class Visit>
    void each_entity(const Visit& visit) const {
        for (const reprise::detail::Table* table : query_->tables)
            for (const Entity entity : std::span(table->entities->rows<Entity>(), table->entities->size()))
                visit(entity);
        for (std::size_t index = 0; index < staged_used_; ++index)
            if (staged_number(staged_[index].entity) == index + 1)
                visit(staged_[index].entity);
    }
    /// Remembers the last answer, since neighbouring entities tend to run the same graph.
    [[nodiscard]] const Program& program_of(Ref<Graph> graph) {
        if (graph != latest_graph_) {
            latest_program_ = &world.content()[graph].program();
            latest_graph_ = graph;
        }
        return *latest_program_;
    }

    Instance start(Entity entity, Ref<Graph> graph);
    void stop_all(Entity entity);
    /// Ends what the instances of changed graphs held. Precondition: the entity has instances.
    void release_changed(Entity entity);
    /// Whether the limit on entities with graphs is reached. It stops graphs that spawn one another without end.
    [[nodiscard]] bool is_crowded() const;
    /// Creates an entity from `components`, and starts the template's graphs on it.
    Entity spawn(const Template& from, Temporaries& components, std::uint64_t key);

    /// Every way into graphs goes through this. The outermost call delivers the messages that came meanwhile, and then
    /// removes the instances that have ended, so no instance moves while a graph runs.
    template <class Function>
    void enter(const Function& function) {
        ++calls_;
        function();
        if (calls_ == 1)
            leave();
        --calls_;
    }

    /// Runs a game's code in the name of the `System`. What it throws is a fault, since a graph must not be left half
    /// ended.
    template <class Function>
    void call_game(const Function& function) {
        if (world.is_running())
            world.call_as(system_, function);
        else
            function();
    }
    [[nodiscard]] const void* access_of(const CustomNode& node) const {
        return node_access_[static_cast<std::size_t>(&node - game_nodes_)].get();
    }

    [[nodiscard]] bool alive(Entity entity) const { return world.exists(entity) && !world.is_doomed(entity); }
    /// Where this tick's pulses of an instance are counted in `pulses`.
    [[nodiscard]] std::size_t pulse_counter(Instance instance);

    reprise::detail::WorldWriter world;
    Reach reach;
    std::span<const GameFunction> functions;
    std::vector<std::shared_ptr<void>> function_access;
    Mailbox mailbox;
    Temporaries::Stack temporaries;

    std::vector<PulseCount> pulses;
    /// What has ended silently, and has yet to pulse. Without a node it is the instance itself.
    std::vector<InstanceNode> endings;
    std::vector<HeldOverride> overrides;
    std::string spare_text;
    Owner* owners = nullptr; ///< The innermost of those on the stack.
    std::uint32_t depth = 0; ///< Of the pulse that is under way.
    /// Deeper pulses take the slow path. A debugger sets it to 0, so that its log needs no check of its own.
    std::uint32_t quiet_depth = limits::pulse_depth;
    std::vector<Pulse>* pulse_log = nullptr;

private:
    /// An entity's places in `staged_` and `pulses`. Both count from 1, and 0 means none.
    struct EntityNotes {
        std::uint32_t staged = 0;
        std::uint32_t pulses = 0;
    };
    /// Instances wait here until their entity gets the component, when the running system returns.
    struct Staged {
        Entity entity;
        Instances instances;
    };
    struct Due {
        Turn turn;
        const Instances* instances;
    };

    Instances& note_written(Instances& instances) {
        if (written_.empty() || written_.back() != &instances)
            written_.push_back(&instances);
        return instances;
    }
    [[nodiscard]] EntityNotes& notes_of(Entity entity);
    [[nodiscard]] std::uint32_t staged_number(Entity entity) const;
    void adopt_staged(Entity entity);
    void find_due(const reprise::detail::Table& table);
    void take_turn(const Turn& turn, const Instances& instances);
    void leave();
    void settle(Instances& instances);

    const reprise::detail::Component* component_ = nullptr;
    const reprise::detail::Query* query_ = nullptr;
    std::size_t system_ = 0;
    const CustomNode* game_nodes_ = nullptr;
    std::vector<std::shared_ptr<void>> node_access_; ///< In the order of the library's nodes.
    Ref<Graph> latest_graph_;
    const Program* latest_program_ = nullptr;

    int calls_ = 0;
    std::vector<EntityNotes> notes_; ///< By entity index.
    std::deque<Staged> staged_;
    std::size_t staged_used_ = 0;
    std::vector<Instances*> written_;
    std::vector<Due> due_;
};

} // namespace reprise::script::detail
