#include <reprise/capi/commands.h>

#include <reprise/core/text.hpp>
#include <reprise/input/reader.hpp>

#include "capi/context.hpp"
#include "input/internal/stored_text.hpp"

namespace reprise::capi {
namespace {

using input::CommandId;
using input::CommandList;
using input::Reader;

/// One entity's reader, which the context may use with this kind of access.
struct ReaderAccess {
    ReaderAccess(reprise_context* handle, reprise_entity entity, std::uint32_t kind)
        : context(Context::of(handle)), found(context.locate(from_c(entity), type_entry(REPRISE_TYPE_READER), kind)) {
        if (found.column == nullptr)
            refuse_argument(format("entity {} has no reader", to_string(from_c(entity))));
    }

    [[nodiscard]] const Reader& read() const { return found.column->rows<Reader>()[found.row]; }
    [[nodiscard]] Reader& write() const { return found.column->write<Reader>(found.row); }

    /// Refuses an unknown list, and one that the reader cannot be used with.
    [[nodiscard]] const CommandList& list(reprise_id id) const {
        const CommandList* commands = context.content().find(ref_of<CommandList>(id));
        if (commands == nullptr)
            refuse_argument(format("the game has no command list with the id {}", to_hex(id)));
        if (!read().fits(*commands))
            refuse_argument("the reader belongs to another command list; add a new reader to change lists");
        return *commands;
    }

    /// Applications identify a command by the id of its name. Precondition: `list` has accepted `list_id`.
    [[nodiscard]] CommandId command(reprise_id list_id, reprise_id name) const {
        const std::vector<reprise_id>& names = context.game->commands.at(list_id);
        const auto named = std::find(names.begin(), names.end(), name);
        if (named == names.end())
            refuse_argument(format("the list has no command with the id {}", to_hex(name)));
        return static_cast<CommandId>(named - names.begin());
    }

    Context context;
    detail::Component::Found found;
};

/// Finds the best available command among those allowed, and consumes it if `kind` is `REPRISE_ACCESS_WRITE`.
bool choose_command(reprise_context* context, reprise_entity entity, std::uint32_t kind, reprise_id list,
                    const reprise_id* allowed, std::uint32_t allowed_count, reprise_id* command) {
    put(command);
    const ReaderAccess reader(context, entity, kind);
    const CommandList& commands = reader.list(list);
    input::CommandSet set;
    for (const reprise_id name : items_of(allowed, allowed_count, "allowed"))
        set.insert(reader.command(list, name));
    const auto allows = [&](CommandId each) { return allowed == nullptr || set.contains(each); };
    const std::optional<CommandId> chosen =
        kind == REPRISE_ACCESS_WRITE ? reader.write().take(commands, allows) : reader.read().best(commands, allows);
    if (chosen)
        put(command, reader.context.game->commands.at(list)[*chosen]);
    return chosen.has_value();
}

} // namespace

REPRISE_API reprise_pad reprise_pad_from_analog(int32_t x, int32_t y, uint32_t dead_zone) {
    return input::from_analog(x, y, dead_zone).bits;
}

REPRISE_API reprise_status reprise_game_add_commands(reprise_game* game, const char* name, const void* text,
                                                     uint32_t size, const char** warnings) {
    put(warnings);
    return add_to_game(__func__, game, [&](Addition& addition) {
        const std::string file = name_of(name, "the name");
        const std::string source = decode_text(bytes_of(text, size, "text"));
        const CommandList list = accepted(CommandList::parse(source, file));
        std::vector<reprise_id> ids(list.size());
        for (std::size_t command = 0; command < ids.size(); ++command)
            ids[command] = name_id(list.name(static_cast<CommandId>(command)));
        const ContentId id =
            accepted(addition.game.content.add(file, list, input::detail::stored_text(source)), REPRISE_ERROR_ARGUMENT)
                .id();
        addition.game.commands[id] = std::move(ids);
        put_warnings(warnings, list.source().warnings);
    });
}

REPRISE_API reprise_status reprise_reader_update(reprise_context* context, reprise_entity entity, reprise_id list,
                                                 reprise_pad pad, uint32_t flags) {
    return guard(__func__, [&] {
        const ReaderAccess reader(context, entity, REPRISE_ACCESS_WRITE);
        const CommandList& commands = reader.list(list);
        expect_range(flags, 0, REPRISE_READER_FACING_LEFT | REPRISE_READER_FROZEN, "flags");
        reader.write().update(commands, {pad},
                              (flags & REPRISE_READER_FACING_LEFT) != 0 ? input::Facing::left : input::Facing::right,
                              (flags & REPRISE_READER_FROZEN) != 0);
    });
}

REPRISE_API reprise_status reprise_reader_take(reprise_context* context, reprise_entity entity, reprise_id list,
                                               const reprise_id* allowed, uint32_t allowed_count, reprise_id* command) {
    return guard(__func__, [&] {
        return choose_command(context, entity, REPRISE_ACCESS_WRITE, list, allowed, allowed_count, command);
    });
}

REPRISE_API reprise_status reprise_reader_best(reprise_context* context, reprise_entity entity, reprise_id list,
                                               const reprise_id* allowed, uint32_t allowed_count, reprise_id* command) {
    return guard(__func__, [&] {
        return choose_command(context, entity, REPRISE_ACCESS_READ, list, allowed, allowed_count, command);
    });
}

REPRISE_API reprise_status reprise_reader_fired(reprise_context* context, reprise_entity entity, reprise_id list,
                                                reprise_id command) {
    return guard(__func__, [&] {
        const ReaderAccess reader(context, entity, REPRISE_ACCESS_READ);
        static_cast<void>(reader.list(list));
        return reader.read().fired(reader.command(list, command));
    });
}

REPRISE_API reprise_status reprise_reader_take_press(reprise_context* context, reprise_entity entity, reprise_pad keys,
                                                     uint32_t ticks) {
    return guard(__func__, [&] {
        const ReaderAccess reader(context, entity, REPRISE_ACCESS_WRITE);
        expect_range(ticks, 0, input::history_length, "ticks");
        return reader.write().take_press({keys}, ticks);
    });
}

REPRISE_API reprise_status reprise_reader_clear(reprise_context* context, reprise_entity entity) {
    return guard(__func__, [&] { ReaderAccess(context, entity, REPRISE_ACCESS_WRITE).write().clear(); });
}

REPRISE_API reprise_status reprise_reader_frame(reprise_context* context, reprise_entity entity, uint32_t ticks_ago,
                                                reprise_pad_frame* frame) {
    return guard(__func__, [&] {
        reprise_pad_frame& result = out(frame, "frame");
        const ReaderAccess reader(context, entity, REPRISE_ACCESS_READ);
        const auto& history = reader.read().controller().history();
        if (ticks_ago >= history.size())
            return false;
        const input::Frame& found = history[history.size() - 1 - ticks_ago];
        result = {found.held().bits, found.pressed().bits, found.released().bits};
        result.flags |= found.facing() == input::Facing::left ? REPRISE_READER_FACING_LEFT : 0;
        result.flags |= found.frozen() ? REPRISE_READER_FROZEN : 0;
        return true;
    });
}

} // namespace reprise::capi
