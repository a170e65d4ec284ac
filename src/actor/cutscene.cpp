#include <reprise/actor/cutscene.hpp>
#include <reprise/core/text.hpp>

#include "behaviour/internal/typed_json.hpp"
#include "core/internal/content_hash.hpp"
#include "core/internal/digester.hpp"
#include "core/internal/format.hpp"

namespace reprise::actor {
namespace {

using detail::TimelineStep;

/// Reads a timeline's file. Without a catalogue it lets any type's name pass, and without content it
/// makes no commands.
class TimelineReader {
public:
    TimelineReader(const fsm::Catalogue* catalogue, const Content* content)
        : catalogue_(catalogue), content_(content) {}

    Result<std::vector<TimelineStep>> read(const Json& json) {
        ObjectReader file(json, errors_);
        file.choice(file.optional("format"), {"reprise-timeline/1"});
        file.string(file.optional("description"));
        std::vector<TimelineStep> steps;
        const std::span<const Json> items = file.array(file.required("steps"));
        for (std::size_t index = 0; index < items.size() && errors_.diagnostics.size() <= ObjectReader::max_errors;
             ++index) {
            const TimelineStep step = read_step(items[index], index + 1);
            // A bad step may be two bytes long, so keeping them would let a small file take much memory.
            if (errors_.diagnostics.empty())
                steps.push_back(step);
        }
        file.reject_unknown_keys();
        if (!errors_.diagnostics.empty())
            return fail(std::move(errors_));
        return steps;
    }

private:
    static Tick ticks(ObjectReader& object, std::string_view key, Tick least) {
        return static_cast<Tick>(
            object.integer(object.optional(key), least, std::numeric_limits<Tick>::max()).value_or(0));
    }

    TimelineStep read_step(const Json& json, std::size_t number) {
        ObjectReader object(json, errors_, reprise::detail::format("step {}", number));
        object.string(object.optional("description"));
        const Json* send = object.optional("send");
        const Json* await = object.optional("await");
        const Json* wait = object.optional("wait");
        if ((send != nullptr ? 1 : 0) + (await != nullptr ? 1 : 0) + (wait != nullptr ? 1 : 0) != 1)
            object.report(R"(a step has exactly one of "send", "wait" and "await")", json.location());

        TimelineStep step{.ticks = ticks(object, "wait", 1)};
        if (send != nullptr) {
            step.command = read_command(object, *send);
            step.options = read_options(object);
            step.ticks = ticks(object, "for", 1);
        }
        if (await != nullptr) {
            step.inform =
                reprise::detail::type_id_of(reprise::detail::read_type(catalogue_, "informs", await, object), *await);
            step.ticks = ticks(object, "timeout", 1);
        }
        object.reject_unknown_keys();
        return step;
    }

    Payload read_command(ObjectReader& object, const Json& name) const {
        const Type* type = reprise::detail::read_type(catalogue_, "commands", &name, object);
        const Value value = reprise::detail::read_value(type, object.optional("fields"), object, content_);
        if (type == nullptr || content_ == nullptr)
            return {};
        if (Payload::fits(*type))
            return {*type, value.data()};
        object.report(reprise::detail::format("no command can be made of {}", type->name), name.location());
        return {};
    }

    static Options read_options(ObjectReader& object) {
        return {
            ticks(object, "delay", 0), ticks(object, "expiry", 0),
            static_cast<std::int16_t>(object.integer(object.optional("priority"), -32768, 32767).value_or(0)),
            static_cast<Interrupt>(object.choice(object.optional("interrupt"), {"none", "jump", "flush"}).value_or(0)),
            object.boolean(object.optional("replace")).value_or(false)};
    }

    const fsm::Catalogue* catalogue_;
    const Content* content_;
    Error errors_;
};

} // namespace

Result<Ref<Timeline>> Timeline::add_to(Content& content, std::string_view name, std::string_view text) {
    const fsm::Catalogue catalogue = fsm::Catalogue::of(content);
    return Json::parse(text, name)
        .and_then([&](const Json& json) { return TimelineReader(&catalogue, &content).read(json); })
        .and_then([&](std::vector<TimelineStep> steps) {
            Timeline timeline;
            timeline.steps_ = std::move(steps);
            return content.add(name, std::move(timeline), decode_text(text));
        });
}

Result<std::size_t> Timeline::check(const Json& json, const fsm::Catalogue* catalogue) {
    return TimelineReader(catalogue, nullptr).read(json).map([](const std::vector<TimelineStep>& steps) {
        return steps.size();
    });
}

reprise::detail::ItemFacts Timeline::item_facts(const Content& content) const {
    reprise::detail::Digester out(content);
    for (const TimelineStep& step : steps_) {
        out.number(reprise::detail::hash_settings(&type_of<Payload>(), &step.command, content));
        out.number(reprise::detail::hash_settings(&type_of<Options>(), &step.options, content));
        out.number(step.inform);
        out.number(static_cast<std::uint64_t>(step.ticks));
    }
    return {out.finish()};
}

void Cutscene::decide(Seat seat, const Senses& senses) {
    const Timeline* script = senses.content->find(timeline);
    if (script == nullptr) {
        senses.faults.report(
            reprise::detail::format("the content has no timeline {}", json_quote(timeline.to_stored(*senses.content))));
        return seat.leave();
    }
    // An inform of the last tick can only be the answer to what the cutscene did before this tick. So none counts on
    // the cutscene's first tick, or after it has sent a command on this one. Each counts for at most one step.
    std::span<const Inform> unheard = step != 0 || waited != 0 ? seat.actor().informs() : std::span<const Inform>();
    const auto hear = [&](std::uint64_t type) {
        const auto found = std::find_if(unheard.begin(), unheard.end(),
                                        [&](const Inform& inform) { return inform.payload.type_id() == type; });
        if (found == unheard.end())
            return false;
        unheard = {found + 1, unheard.end()};
        return true;
    };

    for (; step < script->steps_.size(); ++step, waited = 0) {
        const TimelineStep& now = script->steps_[step];
        if ((now.ticks != 0 && waited >= now.ticks) || (now.inform != 0 && hear(now.inform)))
            continue;
        if (now.command.type_id() != 0) {
            seat.send(now.command, now.options);
            unheard = {};
        }
        if (now.ticks != 0 || now.inform != 0) {
            waited = now.ticks != 0 ? waited + 1 : 1;
            return;
        }
    }
    seat.leave();
}

} // namespace reprise::actor
