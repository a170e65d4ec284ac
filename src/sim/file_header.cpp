#include "sim/file_header.hpp"

#include <reprise/core/codec.hpp>

#include "core/format.hpp"
#include "core/reflect.hpp"
#include "ecs/world_core.hpp"
#include "sim/container.hpp"
#include "sim/game_check.hpp"

namespace reprise::detail {

std::vector<FileHeader::Item> content_items(const Content& content) {
    std::vector<FileHeader::Item> items;
    for (const Content::Item& item : content.items())
        items.push_back({item.name, item.hash});
    return items;
}

std::string content_changes(const std::vector<FileHeader::Item>& items, const Content& content) {
    std::vector<std::string> changes;
    for (const FileHeader::Item& then : items) {
        const Content::Item* now = content.item(name_id(then.name));
        if (now == nullptr || now->hash != then.hash)
            changes.push_back(format("{} {}", in_quotes(then.name), now == nullptr ? "is missing" : "has changed"));
    }
    for (const Content::Item& now : content.items())
        if (find_named(items, now.name) == nullptr)
            changes.push_back(format("{} is new", in_quotes(now.name)));
    std::sort(changes.begin(), changes.end());
    std::string text;
    for (const std::string& change : changes)
        text += (text.empty() ? "" : ", ") + change;
    return text;
}

std::string write_header(const Game& game, const World& world) {
    FileHeader header{game.name, world.players(), world.seed()};
    if (const Cell* setup = WorldCore::of(world).find_cell(WorldCore::setup_cell))
        header.setup = encode_value(*setup->type, setup->column->read(0), world.content());
    header.content = content_items(world.content());
    return encode(header);
}

Result<FileHeader> read_header(const Game& game, std::string_view bytes, const LoadOptions& options,
                               std::vector<Diagnostic>& warnings) {
    Result<FileHeader> header = decode<FileHeader>(bytes);
    if (!header)
        return malformed(header.error().text());
    if (header->game != game.name)
        return fail(
            format("the file belongs to the game {}, not to {}", in_quotes(header->game), in_quotes(game.name)));
    if (const std::string changes = content_changes(header->content, options.content); !changes.empty()) {
        std::string message = "the file was made with other content: " + changes;
        if (!options.accept_other_content)
            return fail(std::move(message));
        warnings.push_back({std::move(message), {}, Severity::warning});
    }
    return header;
}

Result<World> create_world(const Game& game, const FileHeader& header, const LoadOptions& options) {
    WorldOptions start{header.players, header.seed, {}, options.content, options.history};
    const auto bound = WorldCore::make(std::make_shared<const Schedule>(game.schedule), start);
    if (!bound)
        return fail(bound.error());
    if (const Cell* setup = (*bound)->find_cell(WorldCore::setup_cell); setup != nullptr && !header.setup.empty()) {
        start.setup = Value(*setup->type);
        if (Result<> read = decode_value(*setup->type, start.setup.data(), header.setup, start.content); !read)
            return fail(std::move(read.error()));
    }
    return create_checked(game, std::move(start));
}

} // namespace reprise::detail
