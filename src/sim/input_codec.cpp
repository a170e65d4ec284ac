#include "sim/input_codec.hpp"

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "core/internal/value_tree.hpp"
#include "ecs/internal/snapshot.hpp"

namespace reprise::detail {
namespace {

// A tick starts with a number whose bits say which parts follow: who is connected, the events, and each player's held
// state.
constexpr std::uint64_t has_connections = 1;
constexpr std::uint64_t has_events = 2;

constexpr std::uint64_t has_held(int player) {
    return std::uint64_t{4} << player;
}

std::uint64_t connection_bits(const TickInput& input) {
    std::uint64_t bits = 0;
    for (int player = 0; player < input.format().players; ++player)
        bits |= std::uint64_t{input.connected(player) ? 1U : 0U} << player;
    return bits;
}

void read_event(Decoder& in, const World& world, TickInput& input) {
    const auto player = static_cast<int>(in.number_below(static_cast<std::uint64_t>(input.format().players)));
    const std::string_view name = in.text();
    const std::vector<const Type*>& known = input.format().events;
    const auto type =
        std::find_if(known.begin(), known.end(), [&](const Type* each) { return each->stored_name == name; });
    if (type == known.end() && was_dropped(world, name))
        return in.skip(in.type());
    if (type == known.end())
        return in.refuse(
            format("the game no longer has the event {0}. If it was renamed, write REPRISE_CHANGES(NEW_NAME, "
                   "was({0})); if it was dropped on purpose, write schedule.dropped({0});",
                   in_quotes(name)));
    TickInput::Event event{.payload = {**type, nullptr}};
    in.value(in.type(), **type, event.payload.data(), name);
    if (const Result<> added = input.add_event(player, **type, event.payload.data()); !added)
        in.refuse(added.error().text());
}

void skip_held(Decoder& in, const World& world) {
    const Decoder::Written& written = in.type();
    if (was_dropped(world, written.name))
        return in.skip(written);
    in.refuse(format("the game no longer has held input. If it was dropped on purpose, write schedule.dropped({});",
                     in_quotes(written.name)));
}

} // namespace

void write_input(Encoder& out, const TickInput& input, const TickInput* previous) {
    const InputFormat& shape = input.format();
    std::uint64_t parts = input.events().empty() ? 0 : has_events;
    if (previous == nullptr || connection_bits(input) != connection_bits(*previous))
        parts |= has_connections;
    for (int player = 0; player < shape.players && shape.held != nullptr; ++player)
        if (previous == nullptr || !equal_members(*shape.held, input.held_data(player), previous->held_data(player)))
            parts |= has_held(player);

    out.number(parts);
    if ((parts & has_connections) != 0)
        out.number(connection_bits(input));
    for (int player = 0; player < shape.players; ++player) {
        if ((parts & has_held(player)) != 0) {
            out.type(*shape.held);
            out.value(*shape.held, input.held_data(player));
        }
    }
    if ((parts & has_events) != 0)
        out.number(input.events().size());
    for (const TickInput::Event& event : input.events()) {
        out.number(static_cast<std::uint64_t>(event.player));
        out.text(event.type->stored_name);
        out.type(*event.type);
        out.value(*event.type, event.payload.data());
    }
}

void read_input(Decoder& in, const World& world, TickInput& input) {
    const InputFormat& shape = input.format();
    const std::uint64_t parts = in.number_below(has_held(shape.players));
    if ((parts & has_connections) != 0) {
        const std::uint64_t bits = in.number();
        for (int player = 0; player < shape.players; ++player)
            input.set_connected(player, (bits >> player & 1) != 0);
    }
    for (int player = 0; player < shape.players; ++player) {
        if ((parts & has_held(player)) == 0)
            continue;
        if (shape.held == nullptr) {
            skip_held(in, world);
            continue;
        }
        shape.held->lifetime.construct(input.held_data(player));
        in.value(in.type(), *shape.held, input.held_data(player), shape.held->name);
    }
    input.clear_events();
    for (std::size_t left = (parts & has_events) != 0 ? in.count() : 0; left > 0 && in.ok(); --left)
        read_event(in, world, input);
}

} // namespace reprise::detail
