#include <reprise/input/controller.hpp>

#include "core/format.hpp"
#include "core/reflect.hpp"
#include "studio/frame.hpp"

namespace reprise::studio {
namespace {

using reprise::detail::format;
using reprise::detail::offset_by;

/// Equal ticks in a row, newest first.
class PadHistory {
public:
    /// Adds the tick before those that it has.
    void add_earlier(input::Pad pad, std::string note = {}) {
        if (runs_.empty() || runs_.back().pad != pad || runs_.back().note != note)
            runs_.push_back({pad, std::move(note)});
        ++runs_.back().ticks;
    }

    [[nodiscard]] std::string json(std::string_view name, const Lens& lens) const {
        const auto run_json = [&](const Run& run) {
            return json_object({{"ticks", std::to_string(run.ticks)},
                                {"keys", json_array(key_names(run.pad, lens.buttons), json_quote)},
                                {"note", json_quote(run.note)}});
        };
        return json_object({{"name", json_quote(name)}, {"runs", json_array(runs_, run_json)}});
    }

private:
    struct Run {
        input::Pad pad;
        std::string note;
        int ticks = 0;
    };
    std::vector<Run> runs_;
};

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
std::string input_note(const Frame& frame, const TickInput& input, int player, const Item& blank) {
    const auto item_of = [&](const Type& type, const void* value) {
        return describe(type, value, frame.world.content(), frame.session.lens());
    };
    std::string note = input.connected(player) ? "" : " disconnected";
    if (const Type* type = input.format().held; type != nullptr && type != &type_of<input::Pad>()) {
        const Item held = item_of(*type, input.held_data(player));
        const auto is_pad = [](const Field& field) { return field.type == &type_of<input::Pad>(); };
        const auto shown_pad = std::find_if(type->fields.begin(), type->fields.end(), is_pad);
        for (const Item& field : held.children)
            if (differ(&field, blank.child(field.name)) &&
                (shown_pad == type->fields.end() || shown_pad->name != field.name))
                note += " " + field.name + (field.text == "true" ? "" : "=" + field.line());
    }
    for (const TickInput::Event& event : input.events())
        if (event.player == player)
            note += " !" + event.type->name +
                    (event.type->fields.empty() ? "" : item_of(*event.type, event.payload.data()).line());
    return note.substr(note.empty() ? 0 : 1);
}

void add_players(const Frame& frame, std::vector<std::string>& written) {
    constexpr Tick remembered = 60;
    TickInput input = frame.world.blank_input();
    const Type* held = input.format().held;
    if (held == nullptr && input.format().events.empty())
        return;
    const Lens lens = frame.session.lens();
    const Item blank = held != nullptr ? describe(*held, input.held_data(0), frame.world.content(), lens) : Item();
    const std::optional<std::size_t> pad =
        held != nullptr ? offset_of_first(type_of<input::Pad>(), *held) : std::nullopt;
    const Playback& run = frame.session.run();
    for (int player = 0; player < frame.world.players() && frame.tick > run.first(); ++player) {
        PadHistory history;
        for (Tick tick = frame.tick; tick > std::max(frame.tick - remembered, run.first()); --tick) {
            run.tape().read(tick, input);
            history.add_earlier(pad ? *static_cast<const input::Pad*>(offset_by(input.held_data(player), *pad))
                                    : input::Pad(),
                                input_note(frame, input, player, blank));
        }
        written.push_back(history.json(format("Input of player {}", player + 1), lens));
    }
}

/// What the game itself remembers of pads, which also covers a bot that plays on one inside the world.
void add_controllers(const Frame& frame, std::vector<std::string>& written) {
    constexpr std::size_t most = 8;
    for (const reprise::detail::Component& component : WorldCore::of(frame.world).tables.components()) {
        const std::optional<std::size_t> offset = offset_of_first(type_of<input::VirtualController>(), *component.type);
        if (!offset)
            continue;
        each_with(frame.world, *component.type, [&](Entity entity, const void* value) {
            if (written.size() >= most && entity != frame.selected)
                return;
            const auto& frames = static_cast<const input::VirtualController*>(offset_by(value, *offset))->history();
            PadHistory history;
            for (std::size_t index = frames.size(); index-- > 0;)
                history.add_earlier(frames[index].held());
            written.push_back(
                history.json(format("{} {}", frame.name_of(entity), to_string(entity)), frame.session.lens()));
        });
    }
}

} // namespace

std::string pads_json(const Frame& frame) {
    std::vector<std::string> written;
    add_controllers(frame, written);
    add_players(frame, written);
    return json_array(written, std::identity());
}

} // namespace reprise::studio
