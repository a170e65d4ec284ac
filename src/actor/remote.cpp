#include <reprise/actor/remote.hpp>

#include <bit>

#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "core/internal/validity.hpp"

namespace reprise::actor {
namespace {

using reprise::detail::format;
using reprise::detail::has_sign;

// A `RemoteCommand` carries each number in a command's fields as one entry: a 4-byte hash of its path, a length, and
// that many little-endian bytes. Neither direction allocates, unless a field has a stored form.
using Wire = decltype(RemoteCommand::fields);
constexpr std::size_t key_bytes = 4;

/// Calls `visit(type, offset, key)` for every number within a value, while it returns true. `key` hashes its path.
template <class Visit>
bool each_number(const Type& type, std::size_t offset, std::uint64_t key, const Visit& visit) {
    using reprise::detail::combine;
    for (const Field& field : type.fields)
        if (!each_number(*field.type, offset + field.offset, combine(key, name_id(field.stored_name)), visit))
            return false;
    for (std::size_t index = 0; index < type.length; ++index)
        if (!each_number(*type.element, offset + index * type.element->size, combine(key, index), visit))
            return false;
    return reprise::detail::has_parts(type) || visit(type, offset, static_cast<std::uint32_t>(key));
}

/// An enumerator travels as 32 bits of its name's hash, so that it may be renumbered.
std::uint64_t enumerator_key(const Enumerator& enumerator) {
    return name_id(enumerator.stored_name) >> 32;
}

/// A signed number is zigzag encoded: its sign is the lowest bit, so that small negative numbers are short too.
std::uint64_t to_bits(const Type& type, const void* value) {
    if (type.kind == Kind::enumeration) {
        const Enumerator* named = reprise::detail::enumerator_of(type, value);
        return named != nullptr ? enumerator_key(*named) : 0;
    }
    const std::uint64_t bits = reprise::detail::load_integer(type, value);
    return has_sign(type) ? bits << 1 ^ (0 - (bits >> 63)) : bits;
}

bool from_bits(const Type& type, void* value, std::uint64_t bits) {
    if (type.kind == Kind::enumeration) {
        const auto named = std::find_if(type.enumerators.begin(), type.enumerators.end(),
                                        [&](const Enumerator& each) { return enumerator_key(each) == bits; });
        if (named != type.enumerators.end())
            std::memcpy(value, &named->value, type.size);
        return named != type.enumerators.end();
    }
    const bool negative = has_sign(type) && (bits & 1) != 0;
    bits = has_sign(type) ? bits >> 1 ^ (0 - (bits & 1)) : bits;
    return reprise::detail::store_integer(type, value, bits, negative);
}

void put_bytes(Wire& wire, std::uint64_t bits, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index)
        wire.push_back(static_cast<std::uint8_t>(bits >> 8 * index));
}

std::uint64_t get_bytes(const Wire& wire, std::size_t at, std::size_t count) {
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < count; ++index)
        bits |= std::uint64_t{wire[at + index]} << 8 * index;
    return bits;
}

/// False if the fields do not fit.
bool write_wire(const Type& type, const void* value, Wire& wire) {
    return each_number(type, 0, 0, [&](const Type& part, std::size_t offset, std::uint32_t key) {
        const std::uint64_t bits = to_bits(part, reprise::detail::offset_by(value, offset));
        const std::size_t length = (static_cast<std::size_t>(std::bit_width(bits)) + 7) / 8;
        if (wire.size() + key_bytes + 1 + length > Wire::capacity())
            return false;
        put_bytes(wire, key, key_bytes);
        put_bytes(wire, length, 1);
        put_bytes(wire, bits, length);
        return true;
    });
}

/// A field that `wire` lacks keeps its default. Any bytes are safe to pass.
Result<Payload> read_wire(const Type& type, const Wire& wire, const Content& content) {
    alignas(8) std::array<std::byte, Payload::max_bytes> value{};
    type.lifetime.construct(value.data());
    for (std::size_t at = 0; at != wire.size();) {
        const std::size_t start = at + key_bytes + 1;
        const std::size_t length = start <= wire.size() ? wire[start - 1] : 0;
        if (length > sizeof(std::uint64_t) || start + length > std::min(wire.size(), Wire::capacity()))
            return fail(format("the fields of {} are malformed", type.name));
        const std::uint64_t wanted = get_bytes(wire, at, key_bytes);
        bool valid = false;
        const bool unknown = each_number(type, 0, 0, [&](const Type& part, std::size_t offset, std::uint32_t key) {
            if (key != wanted)
                return true;
            valid = from_bits(part, &value[offset], get_bytes(wire, start, length));
            return false;
        });
        // A key is only a hash of a path, so it cannot be told which dropped field an unknown one belongs to.
        if (!valid && (!unknown || type.dropped.empty()))
            return fail(format("{} has {}", type.name, unknown ? "no such field" : "a field with an impossible value"));
        at = start + length;
    }
    REPRISE_TRY(reprise::detail::admit_value(type, value.data(), content));
    return Payload(type, value.data());
}

Result<> check_options(const Options& options) {
    if (options.delay < 0 || options.expiry < 0 || options.interrupt > Interrupt::flush)
        return fail("its options are malformed");
    if (options.delay > max_lead || options.expiry > max_lead)
        return fail(format("its delay or expiry is more than {} ticks", max_lead));
    return {};
}

/// Calls `send(event, controller, seat)` for each event whose player drives its actor. Any refusal is a fault.
template <class Kind, class Event, class Send>
void pass_on(const detail::EventAccess<Kind, Event>& access, const Send& send) {
    // These controllers act on events alone. Their turn only keeps `Controller::driving` up to date.
    for (const auto [entity, kind, link] : access.controllers.all)
        static_cast<void>(access.controllers.seats.take_turn(entity));
    for (const auto item : access.events) {
        const std::optional<Seat> seat = access.controllers.seats.driver_of(item.event.actor);
        const auto row = access.controllers.all.find(seat ? seat->controller() : Entity{});
        const auto try_to_send = [&]() -> Result<> {
            if (!access.players.connected(item.player))
                return fail("that player is not connected");
            if (!seat || !row || std::get<1>(*row).player != item.player)
                return fail("that player does not drive it");
            REPRISE_TRY(check_options(item.event.options));
            return send(item.event, std::get<1>(*row), *seat);
        };
        if (const Result<> sent = try_to_send(); !sent)
            access.faults.report(format("a command of player {} for entity {} was dropped: {}", item.player,
                                        to_string(item.event.actor), sent.error().text()));
    }
}

/// Turns the tick that a command is meant for into a delay. A late command has used up part of its expiry.
Result<Options> stamped(Options options, Tick stamp, Tick now) {
    const std::int64_t lead = std::int64_t{stamp} + options.delay - now;
    if (lead > max_lead || lead < -max_lead)
        return fail(format("it is stamped for tick {}, more than {} ticks from now", now + lead, max_lead));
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
    REPRISE_TRY(found);
    const Type& type = **found;
    if (!Payload::fits(type))
        return fail(format("{} is known only from a file, so none can be made", type.name));
    Value value(type);
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
        const std::size_t equals = word.find('=');
        if (equals == std::string_view::npos)
            return fail(format("expected FIELD=VALUE, not {}", json_quote(word)));
        REPRISE_TRY(field_from_text(type, value.data(), word.substr(0, equals), word.substr(equals + 1), content));
    }
    REPRISE_TRY(reprise::detail::admit_value(type, value.data(), content));
    return Payload(type, value.data());
}

Result<RemoteCommand> RemoteCommand::make(const Content& content, Entity actor, Tick tick, const Payload& command,
                                          Options options) {
    const Type* type = content.payload_type(command.type_id());
    if (type == nullptr)
        return fail(format("the content knows no command {}", command.text(content)));
    RemoteCommand made{actor, tick, options, type->id};
    if (!write_wire(*type, command.data(), made.fields))
        return fail(format("{} has too many fields to be sent", type->name));
    return made;
}

Result<ConsoleCommand> ConsoleCommand::make(Entity actor, std::string_view text, Options options) {
    ConsoleCommand made{actor, options};
    if (text.size() > made.text.capacity())
        return fail(format("a typed command has at most {} bytes", made.text.capacity()));
    for (const char letter : text)
        made.text.push_back(letter);
    return made;
}

void RemoteControllers::run() {
    pass_on(access_, [&](const RemoteCommand& event, const Remote& remote, const Seat& seat) -> Result<> {
        const Type* type = seat.actor().catalogue().find("commands", event.type);
        if (type == nullptr)
            return fail(format("the actor knows no command #{}", to_hex(event.type)));
        if (!remote.accepted.empty() && std::count(remote.accepted.begin(), remote.accepted.end(), type->id) == 0)
            return fail(format("that player may not send {}", type->name));
        if (!remote.may_interrupt && (event.options.interrupt != Interrupt::none || event.options.priority != 0))
            return fail("that player may not send an interrupt or a priority");
        const Result<Options> options = stamped(event.options, event.tick, *tick_);
        REPRISE_TRY(options);
        return read_wire(*type, event.fields, *content_).map([&](const Payload& read) { seat.send(read, *options); });
    });
}

void ConsoleControllers::run() {
    pass_on(access_, [&](const ConsoleCommand& event, const Console&, const Seat& seat) -> Result<> {
        if (event.text.size() > event.text.capacity())
            return fail("its text is malformed");
        return parse_command(std::string(event.text.begin(), event.text.end()), seat.actor().catalogue(), *content_)
            .map([&](const Payload& command) { seat.send(command, event.options); });
    });
}

} // namespace reprise::actor
