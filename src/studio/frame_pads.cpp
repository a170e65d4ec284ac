#include <reprise/input/controller.hpp>

#include "core/internal/reflect.hpp"
#include "studio/frame.hpp"

namespace reprise::studio {
namespace {

using reprise::detail::offset_by;

/// Ticks in a row on which a pad, and what else its player gave, did not change.
struct PadSpan {
    input::Pad pad;
    std::string note;
    int ticks = 0;
};

/// Adds one earlier tick to `spans`, which runs from the newest tick to the oldest.
void add_earlier(std::vector<PadSpan>& spans, input::Pad pad, std::string note = {}) {
    if (spans.empty() || spans.back().pad != pad || spans.back().note != note)
        spans.push_back({pad, std::move(note)});
    ++spans.back().ticks;
}

JsonOutput pad_json(const Frame& frame, std::string_view name, std::span<const PadSpan> spans) {
    const auto span_json = [&](const PadSpan& span) {
        return json_record(
            {{"ticks", span.ticks}, {"keys", key_names(span.pad, frame.buttons())}, {"note", span.note}});
    };
    return {{"name", name}, {"runs", json_list(spans, span_json)}};
}

/// The offset of the first `wanted` within a structure.
std::optional<std::size_t> offset_of_first(const Type& wanted, const Type& within) {
    if (&within == &wanted)
        return 0;
    for (const Field& field : within.fields)
        if (const std::optional<std::size_t> offset = offset_of_first(wanted, *field.type))
            return field.offset + *offset;
    return std::nullopt;
}

/// What a player gave beside their pad: held fields that are not at their defaults, and events.
std::string input_note(const Frame& frame, const TickInput& input, int player, const ValueTree& blank) {
    const reprise::detail::TreeOptions options = tree_options(frame.world.content(), frame.buttons());
    std::string note = input.connected(player) ? "" : " disconnected";
    if (const Type* type = input.format().held; type != nullptr && type != &type_of<input::Pad>()) {
        const ValueTree held = tree_of(*type, input.held_data(player), options);
        const auto is_pad = [](const Field& field) { return field.type == &type_of<input::Pad>(); };
        const auto first_pad = std::find_if(type->fields.begin(), type->fields.end(), is_pad);
        for (const ValueTree& field : held.children)
            if (differ(&field, blank.child(field.name)) &&
                (first_pad == type->fields.end() || first_pad->name != field.name))
                note += " " + field.name + (field.text == "true" ? "" : "=" + field.line());
    }
    for (const TickInput::Event& event : input.events())
        if (event.player == player)
            note += " !" + event.type->name +
                    (event.type->fields.empty() ? "" : tree_of(*event.type, event.payload.data(), options).line());
    return note.substr(note.empty() ? 0 : 1);
}

void add_players(const Frame& frame, JsonOutput& written) {
    constexpr Tick remembered = 60;
    TickInput input = frame.world.blank_input();
    const Type* held = input.format().held;
    if (held == nullptr && input.format().events.empty())
        return;
    const ValueTree blank =
        held != nullptr ? tree_of(*held, input.held_data(0), tree_options(frame.world.content(), frame.buttons()))
                        : ValueTree();
    const std::optional<std::size_t> pad =
        held != nullptr ? offset_of_first(type_of<input::Pad>(), *held) : std::nullopt;
    const Playback& run = frame.session.playback();
    for (int player = 0; player < frame.world.players() && frame.tick > run.first(); ++player) {
        std::vector<PadSpan> history;
        for (Tick tick = frame.tick; tick > std::max(frame.tick - remembered, run.first()); --tick) {
            run.recording()->tape.read(tick, input);
            add_earlier(history,
                        pad ? *static_cast<const input::Pad*>(offset_by(input.held_data(player), *pad)) : input::Pad(),
                        input_note(frame, input, player, blank));
        }
        written.push_back(pad_json(frame, format("Input of player {}", player + 1), history));
    }
}

/// What the game itself remembers of pads, which also covers a bot that plays on one inside the world.
void add_controllers(const Frame& frame, JsonOutput& written) {
    constexpr std::size_t most = 8;
    const WorldReader reader(frame.world);
    for (const Type* component : reader.component_types()) {
        const std::optional<std::size_t> offset = offset_of_first(type_of<input::VirtualController>(), *component);
        if (!offset)
            continue;
        reader.each_with(*component, [&](Entity entity, const void* value) {
            if (written.size() >= most && entity != frame.selected)
                return;
            const auto& frames = static_cast<const input::VirtualController*>(offset_by(value, *offset))->history();
            std::vector<PadSpan> history;
            for (std::size_t index = frames.size(); index-- > 0;)
                add_earlier(history, frames[index].held());
            written.push_back(pad_json(frame, format("{} {}", frame.name_of(entity), to_string(entity)), history));
        });
    }
}

} // namespace

JsonOutput pads_json(const Frame& frame) {
    JsonOutput written = JsonOutput::array();
    add_controllers(frame, written);
    add_players(frame, written);
    return written;
}

} // namespace reprise::studio
