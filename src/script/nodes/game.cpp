#include "core/internal/plain_value.hpp"
#include "script/nodes/common.hpp"

// The nodes that a game adds to its library. Their hooks call the game's functions, which see a `Node` in place of the
// graph. What they ask of that `Node` is carried out when they have returned.
namespace reprise::script::detail {

class GameNode : public CompiledNode {
public:
    explicit GameNode(const CustomNode& custom) : custom_(&custom) { fields.type = custom.type; }

    void compile(ItemReader& source) override {
        for (const NodeInfo::Property& property : custom_->info.properties) {
            if (const Json* given = source.find(property.name)) {
                source.assign(fields, *FieldPath::whole(*custom_->type).member(property.name), *given);
                source.compiler.spelling.rename_key(*given,
                                                    find_named(custom_->type->fields, property.name)->stored_name);
            }
        }
        captures = source.captures(*custom_->type);
    }

protected:
    /// Calls one of the game's functions, if it has that one, and gives what it has asked for.
    Node call(Runtime& runtime, Entity entity, Tick now, const CustomNode::Hook& hook, void* state) const {
        Node requests(entity, now);
        if (hook)
            runtime.call_game([&] { hook(state, requests, runtime.access_of(*custom_)); });
        return requests;
    }

    /// Sends the pulses that it has asked for, and says whether there were any. A state stops when `during` closes.
    bool pulse_requested(Run& run, const Node& requests, Owner& owner, const Owner* during = nullptr) const {
        const auto first_own = outputs.begin() + (is_state() ? port::first_output : 0);
        if (requests.pulse_count_ > Node::max_pulses)
            run.fault(format("it asked for more than {} pulses at once; the rest were dropped", Node::max_pulses));
        for (const std::uint64_t wanted :
             std::span(requests.pulses_).first(std::min(requests.pulse_count_, Node::max_pulses))) {
            const auto output = std::find_if(first_own, outputs.end(),
                                             [&](const std::string& own) { return reprise::name_id(own) == wanted; });
            run.current = this;
            if (output == outputs.end())
                run.fault("it pulsed an output that its NodeInfo does not list");
            else if (during == nullptr || !during->closed)
                owner.pulse(*this, static_cast<unsigned>(output - outputs.begin()));
        }
        return requests.pulse_count_ != 0;
    }

    /// Calls a state's `begin` or `update`, and carries out its requests.
    void run_hook(Run& run, const CustomNode::Hook& hook) const {
        Owner owner = Owner::of(run, *this);
        {
            const Owner during = Owner::during(run, *this);
            run.write_record(*this).open = true;
            const Node requests = call(run.runtime(), run.entity(), run.now(), hook, run.write_words(*this));
            // The hook may have ended its own state through the world, and written to its data since.
            if (run.active(*this))
                game_data.make_canonical(run.write_bytes());
            else
                game_data.clear(run.write_bytes());
            run.current = this;
            if (!during.closed) {
                run.write_record(*this).due = custom_->update ? run.after(std::max(requests.sleep_, 1)) : never;
                capture_fields(run, captures, run.words(*this));
                pulse_requested(run, requests, owner, &during);
            }
            if (!during.closed && requests.request_ != Node::Request::none)
                end_state(run, *this,
                          requests.request_ == Node::Request::finish ? Outcome::finished : Outcome::aborted);
        }
        owner.state_has_ended(); // A `Sequence` does not move on while `owner` is on the stack, so it looks again.
    }

    const CustomNode* custom_;
};

namespace {

struct GameAction final : GameNode {
    using GameNode::GameNode;

    void receive(Run& run, unsigned, Owner& owner) const override {
        if (!pulse_requested(run, act(run, owner), owner) && custom_->info.outputs.empty())
            owner.pulse(*this, 0);
    }
    Node act(Run& run, const Owner& owner) const {
        Temporaries values(run.runtime().temporaries);
        void* properties = build_value(run, values, fields);
        const Node requests = call(run.runtime(), run.entity(), run.now(), custom_->begin, properties);
        if (!owner.over)
            capture_fields(run, captures, properties);
        return requests;
    }
};

struct GameState final : GameNode {
    using GameNode::GameNode;

    void compile(ItemReader& source) override {
        GameNode::compile(source);
        data_size = static_cast<std::uint32_t>((custom_->type->size + word_size - 1) / word_size * word_size);
        if (!source.loader.registry.only_checks) // A type from a catalogue cannot be constructed.
            game_data = reprise::detail::StateSlot(*custom_->type);
    }
    void laid_out(Program& program) override {
        game_data.place(data);
        program.game_states.push_back(this);
    }

    void prepare(Run& run) const override {
        Temporaries values(run.runtime().temporaries);
        const void* properties = build_value(run, values, fields);
        if (!run.active(*this))
            return;
        std::memcpy(run.write_words(*this), properties, custom_->type->size);
        game_data.make_canonical(run.write_bytes());
    }
    void begin(Run& run, Owner&) const override { run_hook(run, custom_->begin); }
    void update(Run& run) const override { run_hook(run, custom_->update); }
    void end(Run& run) const override {
        call(run.runtime(), run.entity(), run.now(), custom_->end, run.write_words(*this));
    }

    bool restore(const RestoredState& state) const override {
        state.outcome = game_data.from_stored(state.instance.bytes.data(), state.stored.data, state.content);
        return state.outcome.has_value();
    }
    void release(Runtime& runtime, Entity entity, const StoredState& stored) const override {
        Value state(*custom_->type);
        if (reprise::detail::restore_value(*custom_->type, state.data(), stored.data, runtime.world.content()))
            call(runtime, entity, runtime.reach.entities.clock(entity), custom_->end, state.data());
    }
};

} // namespace

NodeType describe(const CustomNode& node) {
    const auto make = [&node]() -> std::unique_ptr<CompiledNode> {
        if (node.is_state)
            return std::make_unique<GameState>(node);
        return std::make_unique<GameAction>(node);
    };
    NodeType type(
        {node.is_state ? Role::state : Role::action, node.name, "", "", node.info.help, {.opens = Opens::effect}},
        make);
    type.stored_name = stored_name_of(node);
    type.outputs.insert(type.outputs.end(), node.info.outputs.begin(), node.info.outputs.end());
    if (type.outputs.empty())
        type.outputs.emplace_back("Out");
    for (const NodeInfo::Property& property : node.info.properties) {
        const std::optional<ValueType> value = FieldPath::whole(*node.type).member(property.name)->value;
        type.properties.push_back(
            {property.name, std::string(value ? name_of(*value) : "fields"), false, property.help});
    }
    type.properties.push_back({"store", "captures"});
    return type;
}

} // namespace reprise::script::detail
