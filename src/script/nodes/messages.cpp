#include "script/nodes/common.hpp"

// The nodes that hear messages, and that send messages, cues and commands.
namespace reprise::script::detail {
namespace {

struct OnMessage final : CompiledNode {
    static constexpr NodeSummary about{
        "OnMessage", Role::state, "message:message to?field store?captures where?bool",
        "",          "OnMessage", "Pulses for each message, after storing its fields in variables."};
    std::optional<FieldPath> addressee;
    std::vector<Capture> captures;

    void compile(ItemReader& source) override {
        value = source.expression("where", {ValueType::boolean}, "true");
        const Type* message = source.loader().types.find("messages", source.find("message"), source.object);
        if (message == nullptr)
            return;
        Listener& listener = source.program().listeners.emplace_back(Listener{this, message});
        captures = source.captures(*message);
        const std::optional<std::string> field = source.text("to");
        if (!field)
            return;
        const Result<FieldPath> path = FieldPath::whole(*message).follow(*field);
        if (!path || path->value != ValueType::entity)
            return source.report(path ? format("{} is no entity", path->name) : path.error().text(), source.find("to"));
        addressee = *path;
        listener.addressee = path->offset;
    }

    void hear(Run& run, const void* message) const override {
        const Content& content = run.runtime().world.content();
        if (!run.active(*this) || (addressee && load_field(*addressee, message, content) != to_datum(run.entity())))
            return;
        run.current = this;
        Variables(run).capture(captures, message);
        Owner during = Owner::during(run, *this);
        if (evaluate(run, *this).x != 0)
            during.pulse(*this, port::first_output);
    }
};

/// An action that builds one value from its `fields`, and sends it.
struct SendingAction : PlainAction {
    FieldSet fields;

    virtual void send(Run& run, const void* built) const = 0;
    void act(Run& run) const final {
        Temporaries values(run.runtime().temporaries);
        send(run, Variables(run).build(values, fields));
    }
};

struct EmitMessage final : SendingAction {
    static constexpr NodeSummary about{"EmitMessage",
                                       Role::action,
                                       "message:message fields?fields",
                                       "",
                                       "Out",
                                       "Sends a message to systems and graphs."};

    void compile(ItemReader& source) override { fields = source.typed_fields("message", "messages"); }
    void send(Run& run, const void* message) const override { run.runtime().mailbox.emit(*fields.type, message); }
};

struct EmitCue final : SendingAction {
    static constexpr NodeSummary about{"EmitCue", Role::action, "cue:cue fields?fields key?int",
                                       "",        "Out",        "Tells the application of a sound or a spark."};

    void compile(ItemReader& source) override {
        fields = source.typed_fields("cue", "cues");
        value = source.expression("key", {ValueType::integer}, "0");
    }
    void send(Run& run, const void* cue) const override {
        run.runtime().world.emit_cue(*fields.type, cue, from_datum<std::uint64_t>(evaluate(run, *this)));
    }
};

struct SendCommand final : SendingAction {
    static constexpr NodeSummary about{"SendCommand",
                                       Role::action,
                                       "command:command fields?fields to?entity",
                                       "",
                                       "Out",
                                       "Sends a command to an actor."};

    void compile(ItemReader& source) override {
        fields = source.typed_fields("command", "commands");
        value = source.expression("to", {ValueType::entity}, "self");
    }
    void send(Run& run, const void* command) const override {
        run.runtime().reach.actors.send(from_datum<Entity>(evaluate(run, *this)), fsm::Payload(*fields.type, command));
    }
};

} // namespace

std::vector<NodeType> message_nodes() {
    return node_types<OnMessage, EmitMessage, EmitCue, SendCommand>();
}

} // namespace reprise::script::detail
