#include "core/internal/content_hash.hpp"
#include "script/nodes/common.hpp"

// The nodes that hear messages, and that send messages, cues and commands.
namespace reprise::script::detail {
namespace {

struct OnMessage final : CompiledNode {
    static constexpr auto about =
        NodeSummary(Role::state, "OnMessage", "message:message to?field store?captures where?bool=true", "OnMessage",
                    "Pulses for each message, after storing its fields in variables.");
    std::optional<FieldPath> addressee;

    void compile(ItemReader& source) override {
        source.read_properties(*this, false);
        if (fields.type == nullptr)
            return;
        Listener& listener = source.program.listeners.emplace_back(Listener{this, fields.type});
        const std::optional<std::string> field = source.text("to");
        if (!field)
            return;
        const Result<FieldPath> path = FieldPath::whole(*fields.type).follow(*field);
        if (!path || path->value != ValueType::entity)
            return source.report(path ? format("{} is no entity", path->name) : path.error().text(), source.find("to"));
        source.compiler.spelling.rename(*source.find("to"), reprise::detail::stored_path(*fields.type, *field));
        addressee = *path;
        listener.addressee = path->offset;
    }

    void hear(Run& run, const void* message) const override {
        const Content& content = run.runtime().world.content();
        if (!run.active(*this) || (addressee && load_field(*addressee, message, content) != to_datum(run.entity())))
            return;
        run.current = this;
        capture_fields(run, captures, message);
        Owner during = Owner::during(run, *this);
        if (evaluate(run, *this).x != 0)
            during.pulse(*this, port::first_output);
    }
};

/// An action that builds one value from its `fields`, and sends it.
struct SendingAction : PlainAction {
    virtual void send(Run& run, const void* built) const = 0;
    void act(Run& run) const final {
        Temporaries values(run.runtime().temporaries);
        send(run, build_value(run, values, fields));
    }
};

struct EmitMessage final : SendingAction {
    static constexpr auto about = NodeSummary(Role::action, "EmitMessage", "message:message fields?fields", "Out",
                                              "Sends a message to systems and graphs.");

    void send(Run& run, const void* message) const override { run.runtime().mailbox.emit(*fields.type, message); }
};

struct EmitCue final : SendingAction {
    static constexpr auto about = NodeSummary(Role::action, "EmitCue", "cue:cue fields?fields key?int=0", "Out",
                                              "Tells the application of a sound or a spark.");

    void send(Run& run, const void* cue) const override {
        run.runtime().world.emit_cue(*fields.type, cue, from_datum<std::uint64_t>(evaluate(run, *this)));
    }
};

struct SendCommand final : SendingAction {
    static constexpr auto about =
        NodeSummary(Role::action, "SendCommand", "command:command fields?fields to?entity=self", "Out",
                    "Sends a command to an actor.");

    void send(Run& run, const void* command) const override {
        run.runtime().reach.actors.send(from_datum<Entity>(evaluate(run, *this)), fsm::Payload(*fields.type, command));
    }
};

} // namespace

std::vector<NodeType> message_nodes() {
    return node_types<OnMessage, EmitMessage, EmitCue, SendCommand>();
}

} // namespace reprise::script::detail
