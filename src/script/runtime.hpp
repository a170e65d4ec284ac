#pragma once

#include <reprise/actor/actors.hpp>
#include <reprise/script/scripts.hpp>

#include "ecs/world_core.hpp"
#include "script/instances.hpp"
#include "script/internal/inspect.hpp"

namespace reprise::script::detail {

using reprise::detail::Binder;
using reprise::detail::WorldCore;

class Owner;

enum class Outcome : std::uint8_t { finished, aborted, left_state, instance_over };

/// What has ended silently, and has yet to pulse.
struct Ending {
    Instance instance;
    Index node = 0;
    Outcome outcome = Outcome::aborted;
};

/// What the graphs of one world share while a tick runs. None of it outlasts the tick, so it need not rewind.
class Runtime {
public:
    /// The standard nodes' access to the world.
    struct Reach {
        actor::Actors actors;
        Entities entities;
        Random random;
        friend REPRISE_BUNDLE(Reach, actors, entities, random);
    };

    /// A value that a node is putting together.
    struct Temporary {
        struct alignas(16) Chunk {
            std::array<std::byte, 16> bytes;
        };
        const Type* type = nullptr;
        std::vector<Chunk> memory;
    };

    /// Makes values that last as long as it does.
    class Temporaries {
    public:
        explicit Temporaries(Runtime& runtime) : runtime_(&runtime), first_(runtime.temporaries_used_) {}
        Temporaries(const Temporaries&) = delete;
        Temporaries& operator=(const Temporaries&) = delete;
        ~Temporaries();

        /// The one of this type. If there is none yet, a copy of `from` or a default.
        void* of(const Type& type, const void* from = nullptr);
        /// Creates an entity with all of them as components, and as a view if `view` is set.
        Entity create(const Type* view, std::uint64_t key);
        /// Gives an entity the first as a component.
        void add_to(Entity entity) const;

    private:
        Runtime* runtime_;
        std::size_t first_;
    };

    Runtime() = default;
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime() { clear(); }

    /// The world's one runtime, with the access of whoever reads or drives graphs.
    [[nodiscard]] static Runtime& bind(Binder& binder, reprise::detail::Access access);
    [[nodiscard]] static Runtime* of(const World& world);
    [[nodiscard]] static Runtime& of(const ReadScripts& scripts) { return *scripts.runtime_; }
    /// Binds the nodes' access and the reactions of the `System`.
    void attach(Binder& binder);
    [[nodiscard]] bool attached() const { return query_ != nullptr; }
    void clear();

    void run_tick();
    void hear(const Type& type, const void* message);

    [[nodiscard]] const Instances* find(Entity entity) const;
    /// Journals them, and has their wake-up worked out again. Precondition: the entity has instances.
    Instances& write(Entity entity);
    [[nodiscard]] const InstanceState* find(Instance instance) const;
    [[nodiscard]] const Program& program_of(Ref<Graph> graph);
    Instance start(Entity entity, Ref<Graph> graph);
    void stop_all(Entity entity);
    /// Ends what the instances of changed graphs held. Precondition: the entity has instances.
    void release_changed(Entity entity);
    /// Whether so many entities have graphs that graphs may spawn no more of them. It ends a chain that doubles.
    [[nodiscard]] bool is_crowded() const;
    /// Completes an entity from the values that are there already.
    Entity spawn(const Template& from, Temporaries& components, std::uint64_t key);

    /// Every way into graphs. The outermost call delivers the messages that came meanwhile, and tidies up.
    template <class Function>
    void enter(const Function& function) {
        ++calls_;
        function();
        if (calls_ == 1)
            leave();
        --calls_;
    }

    /// Runs a game's code. What it throws is a fault, since a graph must not be left half ended.
    template <class Function>
    void call_game(const Function& function) {
        if (world->is_running())
            world->call(system_, [&](void*) { function(); });
        else
            function();
    }

    [[nodiscard]] bool alive(Entity entity) const {
        return world->roster.exists(entity) && !world->structure.doomed(entity);
    }
    /// The entity's enabled component, or null.
    [[nodiscard]] const void* component(Entity entity, const Type& type) const;
    [[nodiscard]] void* write_component(Entity entity, const Type& type) const;
    [[nodiscard]] reprise::detail::Channel& channel(const Type& message) const;
    /// Where this tick's pulses of an instance are counted in `pulses`.
    [[nodiscard]] std::size_t pulse_counter(Instance instance);

    struct PulseCount {
        Instance instance;
        std::uint32_t count = 0;
        std::uint32_t next = 0; ///< The entity's next counter, from 1.
    };
    struct HeldOverride {
        std::int64_t priority;
        Mode mode;
        Datum value;
    };

    WorldCore* world = nullptr;
    Reach reach;
    std::vector<std::shared_ptr<void>> node_access;
    std::vector<std::shared_ptr<void>> function_access;
    const std::vector<GameFunction>* functions = nullptr;

    std::vector<PulseCount> pulses;
    std::vector<Ending> endings;
    std::vector<HeldOverride> overrides;
    std::string spare_text;
    Owner* owners = nullptr; ///< The innermost of those on the stack.
    std::uint32_t depth = 0;
    /// Deeper pulses take the slow path. A debugger sets it to 0, so that its log needs no check of its own.
    std::uint32_t quiet_depth = limits::pulse_depth;
    std::vector<Pulse>* pulse_log = nullptr;

private:
    /// What is kept for an entity, by its index. Both count from 1.
    struct Side {
        std::uint32_t staged = 0;
        std::uint32_t pulses = 0;
    };
    /// Instances wait here until their entity gets the component, when the running system returns.
    struct Staged {
        Entity entity;
        Instances instances;
    };
    /// Who can hear one type of message.
    struct Audience {
        const Type* type = nullptr;
        reprise::detail::Channel* channel = nullptr;
        bool everyone = false;
        std::vector<std::size_t> addressees; ///< The offsets of the fields that listeners go by.
    };
    struct Due {
        Entity entity;
        const Instances* instances;
    };
    struct Heard {
        const Audience* audience;
        std::size_t offset;
    };
    struct Listener {
        Instance instance;
        Index node;
    };

    [[nodiscard]] Side& side(Entity entity);
    [[nodiscard]] std::uint32_t staged_number(Entity entity) const;
    void adopt_staged(Entity entity);
    void find_due(const reprise::detail::Table& table);
    void take_turn(Entity entity, const Instances& instances);
    void release(Entity entity, const StoredState& state);
    void deliver_heard();
    void leave();
    void settle(Instances& instances);
    void find_audience(Audience& audience) const;
    void find_listeners(Entity entity, const Type& type);
    void deliver(Heard message);

    reprise::detail::Component* component_ = nullptr;
    const reprise::detail::Query* query_ = nullptr;
    std::size_t system_ = 0;
    Ref<Graph> latest_graph_;
    const Program* latest_program_ = nullptr;
    std::vector<Audience> audiences_;

    int calls_ = 0;
    std::vector<Side> sides_;
    std::deque<Staged> staged_;
    std::size_t staged_used_ = 0;
    std::vector<Instances*> written_;
    std::vector<Due> due_;
    std::vector<Heard> heard_;
    std::vector<std::byte> heard_bytes_;
    std::vector<Listener> listeners_;
    std::deque<Temporary> temporaries_;
    std::size_t temporaries_used_ = 0;
    std::vector<reprise::detail::Part> parts_;
};

} // namespace reprise::script::detail
