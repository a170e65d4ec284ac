#include <reprise/core/text.hpp>

#include "actor/inside.hpp"
#include "fsm/memory.hpp"

namespace reprise::actor {
namespace {

/// The index of the command that would be offered last, of those due after `protected_until`; `size()` if none is.
std::size_t last_in_line(const Vector<Command>& commands, Tick protected_until) {
    std::size_t last = commands.size();
    for (std::size_t index = 0; index < commands.size(); ++index)
        if (commands[index].due > protected_until &&
            (last == commands.size() || detail::rank_of(commands[index]) <= detail::rank_of(commands[last])))
            last = index;
    return last;
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
    text.remove_prefix(word.size());
    return word;
}

} // namespace

bool Actors::send(Entity actor, const Payload& command, Options options) const {
    const ActorView view = (*this)[actor];
    if (!view.alive())
        return false;
    const auto drop = [&](const Payload& dropped, std::string_view reason) {
        faults_.report(detail::format("{} for entity {} was dropped: {}", dropped.text(*sight_.content),
                                      to_string(actor), reason));
        return false;
    };
    Actor* const receiver =
        view.catalogue().find("commands", command.type_id()) != nullptr ? actors_.find(actor) : nullptr;
    if (receiver == nullptr)
        return drop(command, sight_.actors.has(actor) && sight_.machines.has(actor)
                                 ? "its instructions list no such command"
                                 : "it is no actor, which takes an Actor and a Machine");

    // While actors take their turns, this tick's commands are fixed, whoever has had their turn and whoever has not.
    const Tick clock = view.clock();
    const Tick protected_until = phase_->acting && !view.frozen() ? clock : std::numeric_limits<Tick>::min();
    const Tick due = fsm::detail::later(clock, std::max(options.delay, phase_->acting ? 1 : 0));
    const Tick expires = fsm::detail::later(due, std::max(options.expiry, 0));

    Vector<Command>& commands = detail::Inside::commands(*receiver);
    if (options.replace)
        commands.erase_if([&](const Command& waiting) {
            return waiting.payload.type_id() == command.type_id() && waiting.due > protected_until;
        });
    commands.insert(commands.size(), {command, due, expires, options.priority, options.interrupt});
    if (commands.size() <= max_commands)
        return true;
    const std::size_t last = last_in_line(commands, protected_until);
    const std::size_t victim = std::min(last, commands.size() - 1);
    drop(std::as_const(commands)[victim].payload, detail::format("{} commands wait already", max_commands));
    commands.erase(victim);
    return victim != commands.size();
}

void Actors::flush(Entity actor) const {
    const ActorView view = (*this)[actor];
    if (view.commands().empty())
        return;
    const bool fixed = phase_->acting && !view.frozen();
    detail::Inside::commands(actors_[actor]).erase_if([&](const Command& command) {
        return !fixed || command.due > view.clock();
    });
}

Result<Payload> parse_command(std::string_view text, const fsm::Catalogue& catalogue, const Content& content) {
    const Result<const Type*> found = catalogue.find("commands", take_word(text));
    if (!found)
        return fail(found.error());
    const Type& type = **found;
    if (!Payload::fits(type))
        return fail(detail::format("{} is known only from a file, so none can be made", type.name));
    Value value(type);
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const std::size_t equals = word.find('=');
        if (equals == std::string_view::npos)
            return fail(detail::format("expected FIELD=VALUE, not {}", json_quote(word)));
        REPRISE_TRY(field_from_text(type, value.data(), word.substr(0, equals), word.substr(equals + 1), content));
    }
    return Payload(type, value.data());
}

} // namespace reprise::actor
