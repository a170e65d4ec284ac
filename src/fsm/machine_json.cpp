#include <reprise/core/text.hpp>

#include "behaviour/internal/typed_json.hpp"
#include "fsm/program.hpp"

namespace reprise::fsm {
namespace detail {
namespace {

/// Adds a file's states to a draft. Without a catalogue it lets any type's name pass; without content it only
/// checks their fields.
class MachineReader {
public:
    MachineReader(Draft& draft, const Catalogue* catalogue, const Content* content)
        : draft_(&draft), catalogue_(catalogue), content_(content) {}

    Result<InstructionSet> read(const Json& json) {
        ObjectReader file(json, errors_);
        file.choice(file.optional("format"), {"reprise-machine/1"});
        file.string(file.optional("description"));
        for (const std::string& name : reprise::detail::read_dropped(file))
            draft_->add_dropped(name);
        read_states(file, file.required("states"), {});
        file.reject_unknown_keys();
        return compile(std::move(*draft_), std::move(errors_));
    }

private:
    void read_states(ObjectReader& owner, const Json* list, const std::string& parent) {
        const Json* initial = owner.optional("initial");
        const std::optional<std::string> initial_name = owner.string(initial);
        for (const Json& item : owner.array(list))
            read_state(item, parent);
        if (initial == nullptr && list != nullptr)
            owner.report(R"(the initial state is missing: name one of "states" in "initial")", list->location());
        if (!initial_name)
            return;

        std::vector<std::string_view> names;
        for (DraftState& state : draft_->states) {
            if (state.parent != parent)
                continue;
            state.initial = state.name == *initial_name;
            names.push_back(state.name);
        }
        if (std::find(names.begin(), names.end(), *initial_name) == names.end())
            owner.report(format(R"(the initial state {} is not one of its "states"{})", json_quote(*initial_name),
                                reprise::detail::suggestion(*initial_name, names)),
                         initial->location());
    }

    void read_state(const Json& json, const std::string& parent) {
        ObjectReader object(json, errors_, "a state");
        const std::optional<std::string> name = object.string(object.required("name"));
        if (!name)
            return;
        object.set_subject("state " + json_quote(*name));
        object.string(object.optional("description"));
        DraftState state{.name = *name, .parent = parent, .location = json.location()};
        state.was = object.string(object.optional("was")).value_or("");
        state.timeout = static_cast<Tick>(object.integer(object.optional("timeout"), 1, never).value_or(0));
        state.behaviour = read_behaviour(object);
        for (const Json& item : object.array(object.optional("transitions")))
            read_rule(item, state);
        draft_->states.push_back(std::move(state));
        read_states(object, object.optional("states"), *name);
        object.reject_unknown_keys();
    }

    /// The value that `type` and `fields` describe. Empty if the type is unknown, and when only checking.
    Value read_typed(ObjectReader& object, std::string_view section, const Json* name) {
        const Json* fields = object.optional("fields");
        if (name == nullptr && fields != nullptr)
            object.report(R"("fields" needs a "type")", fields->key_location());
        return reprise::detail::read_value(reprise::detail::read_type(catalogue_, section, name, object), fields,
                                           object, content_);
    }

    Behaviour read_behaviour(ObjectReader& object) {
        const Value value = read_typed(object, "states", object.optional("type"));
        for (Behaviour behaviour : draft_->classes) {
            if (behaviour.type == value.type()) {
                behaviour.prototype = prototype_of(*value.type(), value.data());
                return behaviour;
            }
        }
        return {};
    }

    /// Gives the hook, and the name of its type.
    std::pair<Hook, std::string> read_function(const Json& json, std::string_view section, const std::string& subject) {
        ObjectReader object(json, errors_, subject);
        const Json* name = object.required("type");
        const auto value = std::make_shared<const Value>(read_typed(object, section, name));
        object.reject_unknown_keys();
        Hook hook;
        for (const Function& function : draft_->functions)
            if (function.type == value->type() && function.section == section)
                hook = {.call = function.call, .closure = {value, value->data()}, .type = function.type};
        return {hook, name != nullptr ? name->text() : ""};
    }

    /// Null without a catalogue, or if its states are sent no such message, which is reported.
    const Type* find_message(ObjectReader& object, const Json& name) const {
        if (catalogue_ == nullptr)
            return nullptr;
        std::vector<std::string_view> names{"timeout"};
        for (const Catalogue::Entry& entry : catalogue_->entries()) {
            const std::vector<std::uint64_t>& handled = draft_->handled;
            if (draft_->tag != nullptr
                    ? std::find(handled.begin(), handled.end(), entry.type->id) == handled.end()
                    : entry.section != "events" && entry.section != "commands" && entry.section != "informs")
                continue;
            if (entry.type->name == name.text())
                return entry.type;
            names.push_back(entry.type->name);
        }
        object.report(
            format("there is no message {}{}", json_quote(name.text()), object.suggestion(name.text(), names)),
            name.location());
        return nullptr;
    }

    /// Reads where a transition leads. False if that is missing or malformed, which is reported.
    static bool read_target(ObjectReader& object, const Json& json, Rule& rule) {
        const Json* to = object.optional("to");
        const Json* push = object.optional("push");
        const bool pop = object.boolean(object.optional("pop")).value_or(false);
        if ((to != nullptr ? 1 : 0) + (push != nullptr ? 1 : 0) + (pop ? 1 : 0) != 1) {
            object.report(R"(a transition has exactly one of "to", "push" and "pop": true)", json.location());
            return false;
        }
        rule.step = pop ? Step::pop : to != nullptr ? Step::transit : Step::push;
        if (pop)
            return true;
        const Json* name = to != nullptr ? to : push;
        rule.target = name->text();
        rule.location = name->location();
        return object.string(name).has_value();
    }

    void read_rule(const Json& json, DraftState& state) {
        const std::string subject = "state " + json_quote(state.name);
        ObjectReader object(json, errors_, subject);
        Rule rule;
        const bool has_target = read_target(object, json, rule);
        const Json* on = object.optional("on");
        if (const std::optional<std::string> message = object.string(on)) {
            rule.label = *message;
            rule.message = *message == "timeout" ? type_of<Timeout>().id
                                                 : reprise::detail::type_id_of(find_message(object, *on), *on);
        }
        if (const Json* guard = object.optional("if")) {
            auto [hook, name] = read_function(*guard, "guards", subject);
            rule.guard = std::move(hook);
            rule.label += format("{}[{}]", on != nullptr ? " " : "", name);
        } else if (on == nullptr) {
            object.report(R"(a transition needs "on", "if" or both)", json.location());
        }
        if (const Json* effect = object.optional("do")) {
            auto [hook, name] = read_function(*effect, "effects", subject);
            rule.effect = std::move(hook);
            rule.label += " / " + name;
            if (rule.step != Step::transit)
                object.report(R"("do" goes only with "to")", effect->key_location());
        }
        object.reject_unknown_keys();
        if (has_target)
            state.rules.push_back(std::move(rule));
    }

    Draft* draft_;
    const Catalogue* catalogue_;
    const Content* content_;
    Error errors_;
};

} // namespace

Result<Ref<InstructionSet>> load_draft(const Draft& declared, Content& content, std::string_view name,
                                       std::string_view text) {
    Draft draft = declared;
    const Catalogue catalogue = draft.catalogue;
    Result<InstructionSet> set = Json::parse(text, name).and_then([&](const Json& json) {
        return MachineReader(draft, &catalogue, &content).read(json);
    });
    return set ? content.add(name, std::move(*set), decode_text(text)) : fail(std::move(set.error()), name);
}

} // namespace detail

Result<InstructionSet> InstructionSet::check(const Json& json, const Catalogue* catalogue) {
    detail::Draft draft;
    Result<InstructionSet> set = detail::MachineReader(draft, catalogue, nullptr).read(json);
    return set ? set : fail(std::move(set.error()), json.location().file);
}

} // namespace reprise::fsm
