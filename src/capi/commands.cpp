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

/// One entity's reader.
class ReaderAccess {
public:
    ReaderAccess(reprise_context* context, reprise_entity entity, std::uint32_t kind)
        : context_(Context::of(context)),
          found_(context_.locate(from_c(entity), type_entry(REPRISE_TYPE_READER), kind)) {
        if (found_.column == nullptr)
            refuse_argument(format("entity {} has no reader", to_string(from_c(entity))));
    }

    [[nodiscard]] const Context& context() const { return context_; }
    [[nodiscard]] const Reader& read() const { return found_.column->rows<Reader>()[found_.row]; }
    [[nodiscard]] Reader& write() const { return found_.column->write<Reader>(found_.row); }

private:
    Context context_;
    detail::Component::Found found_;
};

/// A list that a reader may be used with, and the ids by which applications know its commands.
class NamedCommands {
public:
    NamedCommands(const ReaderAccess& reader, reprise_id id)
        : list_(reader.context().content().find(ref_of<CommandList>(id))) {
        if (list_ == nullptr)
            refuse_argument(format("the game has no command list with the id {}", to_hex(id)));
        if (!reader.read().fits(*list_))
            refuse_argument("the reader belongs to another command list; add a new reader to change lists");
        ids_ = reader.context().game->commands.at(id);
    }

    [[nodiscard]] const CommandList& list() const { return *list_; }

    [[nodiscard]] CommandId find(reprise_id command) const {
        const auto found = std::find(ids_.begin(), ids_.end(), command);
        if (found == ids_.end())
            refuse_argument(format("the list has no command with the id {}", to_hex(command)));
        return static_cast<CommandId>(found - ids_.begin());
    }

    /// A predicate on commands.
    [[nodiscard]] auto among(const reprise_id* allowed, std::uint32_t count) const {
        input::CommandSet set;
        for (const reprise_id command : items_of(allowed, count, "allowed"))
            set.insert(find(command));
        return
            [set, allows_all = allowed == nullptr](CommandId command) { return allows_all || set.contains(command); };
    }

    [[nodiscard]] bool give(std::optional<CommandId> command, const OptionalOut<reprise_id>& result) const {
        if (command)
            result.set(ids_[*command]);
        return command.has_value();
    }

private:
    const CommandList* list_;
    std::span<const reprise_id> ids_;
};

} // namespace

REPRISE_API reprise_pad reprise_pad_from_analog(int32_t x, int32_t y, uint32_t dead_zone) {
    return input::from_analog(x, y, dead_zone).bits;
}

REPRISE_API reprise_status reprise_game_add_commands(reprise_game* game, const char* name, const void* text,
                                                     uint32_t size, const char** warnings) {
    return guard(__func__, [&] {
        const OptionalOut skipped(warnings);
        Definition& definition = Addition(game).game;
        const std::string file = name_of(name, "the name");
        const std::string source = decode_text(bytes_of(text, size, "text"));
        const CommandList list = accepted(CommandList::parse(source, file));
        std::vector<reprise_id> ids(list.size());
        for (std::size_t command = 0; command < ids.size(); ++command)
            ids[command] = name_id(list.name(static_cast<CommandId>(command)));
        const ContentId id =
            accepted(definition.content.add(file, list, input::detail::stored_text(source)), REPRISE_ERROR_ARGUMENT)
                .id();
        definition.commands[id] = std::move(ids);
        if (skipped.wanted())
            skipped.set(buffered(Error{list.source().warnings}.text()).c_str());
    });
}

REPRISE_API reprise_status reprise_reader_update(reprise_context* context, reprise_entity entity, reprise_id list,
                                                 reprise_pad pad, uint32_t flags) {
    return guard(__func__, [&] {
        const ReaderAccess reader(context, entity, REPRISE_ACCESS_WRITE);
        const NamedCommands commands(reader, list);
        expect_range(flags, 0, REPRISE_READER_FACING_LEFT | REPRISE_READER_FROZEN, "flags");
        reader.write().update(commands.list(), {pad},
                              (flags & REPRISE_READER_FACING_LEFT) != 0 ? input::Facing::left : input::Facing::right,
                              (flags & REPRISE_READER_FROZEN) != 0);
    });
}

REPRISE_API reprise_status reprise_reader_take(reprise_context* context, reprise_entity entity, reprise_id list,
                                               const reprise_id* allowed, uint32_t allowed_count, reprise_id* command) {
    return guard(__func__, [&] {
        const OptionalOut result(command);
        const ReaderAccess reader(context, entity, REPRISE_ACCESS_WRITE);
        const NamedCommands commands(reader, list);
        return commands.give(reader.write().take(commands.list(), commands.among(allowed, allowed_count)), result);
    });
}

REPRISE_API reprise_status reprise_reader_best(reprise_context* context, reprise_entity entity, reprise_id list,
                                               const reprise_id* allowed, uint32_t allowed_count, reprise_id* command) {
    return guard(__func__, [&] {
        const OptionalOut result(command);
        const ReaderAccess reader(context, entity, REPRISE_ACCESS_READ);
        const NamedCommands commands(reader, list);
        return commands.give(reader.read().best(commands.list(), commands.among(allowed, allowed_count)), result);
    });
}

REPRISE_API reprise_status reprise_reader_fired(reprise_context* context, reprise_entity entity, reprise_id list,
                                                reprise_id command) {
    return guard(__func__, [&] {
        const ReaderAccess reader(context, entity, REPRISE_ACCESS_READ);
        return reader.read().fired(NamedCommands(reader, list).find(command));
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
