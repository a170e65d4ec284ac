#include <reprise/core/text.hpp>
#include <reprise/core/value.hpp>

#include "actor/wire.hpp"
#include "core/format.hpp"
#include "core/internal/validity.hpp"

namespace reprise::actor {
namespace {

struct Admitted {
    Payload command;
    Options options;
};

Result<> check_options(const Options& options) {
    if (options.delay < 0 || options.expiry < 0 || options.interrupt > Interrupt::flush)
        return fail("its options are malformed");
    if (options.delay > max_lead || options.expiry > max_lead)
        return fail(reprise::detail::format("its delay or expiry is more than {} ticks", max_lead));
    return {};
}

/// Sends whatever `admit(event, controller, actor)` makes of each event whose player drives its actor.
template <class Kind, class Event, class Admit>
void pass_on(const detail::EventAccess<Kind, Event>& access, const Admit& admit) {
    // These controllers act on events alone. Their turn only keeps `Controller::driving` up to date.
    for (const auto [entity, kind, link] : access.controllers.all)
        static_cast<void>(access.controllers.seats.take_turn(entity));
    for (const auto item : access.events) {
        const std::optional<Seat> seat = access.controllers.seats.driver_of(item.event.actor);
        const auto row = access.controllers.all.find(seat ? seat->controller() : Entity{});
        const auto judge = [&]() -> Result<Admitted> {
            if (!access.players.connected(item.player))
                return fail("that player is not connected");
            if (!seat || !row || std::get<1>(*row).player != item.player)
                return fail("that player does not drive it");
            return check_options(item.event.options).and_then([&] {
                return admit(item.event, std::get<1>(*row), seat->actor());
            });
        };
        if (const Result<Admitted> admitted = judge())
            seat->send(admitted->command, admitted->options);
        else
            access.faults.report(reprise::detail::format("a command of player {} for entity {} was dropped: {}",
                                                         item.player, to_string(item.event.actor),
                                                         admitted.error().text()));
    }
}

/// Turns the tick that a command is meant for into a delay. A late command has used up part of its expiry.
Result<Options> stamped(Options options, Tick stamp, Tick now) {
    const std::int64_t lead = std::int64_t{stamp} + options.delay - now;
    if (lead > max_lead || lead < -max_lead)
        return fail(
            reprise::detail::format("it is stamped for tick {}, more than {} ticks from now", now + lead, max_lead));
    options.delay = static_cast<Tick>(std::max<std::int64_t>(lead, 0));
    options.expiry = static_cast<Tick>(std::clamp<std::int64_t>(options.expiry + lead, 0, options.expiry));
    return options;
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
    text.remove_prefix(word.size());
    return word;
}

} // namespace

Result<Payload> parse_command(std::string_view text, const fsm::Catalogue& catalogue, const Content& content) {
    const Result<const Type*> found = catalogue.find("commands", take_word(text));
    if (!found)
        return fail(found.error());
    const Type& type = **found;
    if (!Payload::fits(type))
        return fail(reprise::detail::format("{} is known only from a file, so none can be made", type.name));
    Value value(type);
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const std::size_t equals = word.find('=');
        if (equals == std::string_view::npos)
            return fail(reprise::detail::format("expected FIELD=VALUE, not {}", json_quote(word)));
        REPRISE_TRY(field_from_text(type, value.data(), word.substr(0, equals), word.substr(equals + 1), content));
    }
    REPRISE_TRY(reprise::detail::admit_value(type, value.data(), content));
    return Payload(type, value.data());
}

Result<RemoteCommand> RemoteCommand::make(const Content& content, Entity actor, Tick tick, const Payload& command,
                                          Options options) {
    const Type* type = content.payload_type(command.type_id());
    if (type == nullptr)
        return fail(reprise::detail::format("the content knows no command {}", command.text(content)));
    RemoteCommand made{actor, tick, options, type->id};
    if (!detail::write_wire(*type, command.data(), made.fields))
        return fail(reprise::detail::format("{} has too many fields to be sent", type->name));
    return made;
}

Result<ConsoleCommand> ConsoleCommand::make(Entity actor, std::string_view text, Options options) {
    ConsoleCommand made{actor, options};
    if (text.size() > made.text.capacity())
        return fail(reprise::detail::format("a typed command has at most {} bytes", made.text.capacity()));
    for (const char letter : text)
        made.text.push_back(letter);
    return made;
}

void RemoteControllers::run() {
    pass_on(access_, [&](const RemoteCommand& event, const Remote& remote, ActorView actor) -> Result<Admitted> {
        const Type* type = actor.catalogue().find("commands", event.type);
        if (type == nullptr)
            return fail(reprise::detail::format("the actor knows no command #{}", to_hex(event.type)));
        if (!remote.accepted.empty() && std::count(remote.accepted.begin(), remote.accepted.end(), type->id) == 0)
            return fail(reprise::detail::format("that player may not send {}", type->name));
        if (!remote.may_interrupt && (event.options.interrupt != Interrupt::none || event.options.priority != 0))
            return fail("that player may not send an interrupt or a priority");
        return stamped(event.options, event.tick, *tick_).and_then([&](const Options& options) {
            return detail::read_wire(*type, event.fields, *content_).map([&](const Payload& command) {
                return Admitted{command, options};
            });
        });
    });
}

void ConsoleControllers::run() {
    pass_on(access_, [&](const ConsoleCommand& event, const Console&, ActorView actor) -> Result<Admitted> {
        if (event.text.size() > event.text.capacity())
            return fail("its text is malformed");
        return parse_command(std::string(event.text.begin(), event.text.end()), actor.catalogue(), *content_)
            .map([&](const Payload& command) {
                return Admitted{command, event.options};
            });
    });
}

} // namespace reprise::actor
