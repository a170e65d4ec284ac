#include "sim/file_header.hpp"

#include <algorithm>
#include <set>

#include <reprise/core/codec.hpp>

#include "core/internal/content_edit.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/internal/control.hpp"
#include "ecs/internal/declarations.hpp"
#include "ecs/internal/snapshot.hpp"
#include "ecs/internal/world_reader.hpp"
#include "sim/container.hpp"

namespace reprise::detail {
namespace {

/// `world`, unless the game's `check` refuses it. `what` names it for the message.
Result<World> checked_by(const Game& game, Result<World> world, std::string_view what) {
    const Result<> checked = world && game.check ? game.check(*world) : Result<>();
    if (checked)
        return world;
    abandon(*world); // No system may run on it, not even to dispose of it.
    return fail(format("the game refuses {}: {}", what, checked.error().text()));
}

} // namespace

std::vector<ContentHash> content_hashes(const Content& content) {
    std::vector<ContentHash> items;
    for (const Content::Item& item : content.items())
        if (item.hash != 0)
            items.push_back({item.name, item.hash});
    return items;
}

std::string content_changes(const std::vector<ContentHash>& items, const Content& content) {
    std::vector<std::string> changes;
    std::set<std::string_view> names;
    for (const ContentHash& then : items) {
        names.insert(then.name);
        const Content::Item* now = content.item(name_id(then.name));
        if (now == nullptr || (now->hash != then.hash && now->version_1_hash != then.hash))
            changes.push_back(format("{} {}", in_quotes(then.name), now == nullptr ? "is missing" : "has changed"));
    }
    for (const Content::Item& now : content.items())
        if (now.hash != 0 && !names.contains(now.name))
            changes.push_back(format("{} is new", in_quotes(now.name)));
    std::sort(changes.begin(), changes.end());
    std::string text;
    for (const std::string& change : changes)
        text += (text.empty() ? "" : ", ") + change;
    return text;
}

std::string write_header(const Game& game, const World& world) {
    FileHeader header{game.name, world.players(), world.seed()};
    if (const std::optional<NamedValue> setup = WorldReader(world).find_value(setup_name))
        header.setup = encode_value(*setup->type, setup->value, world.content());
    header.content = content_hashes(world.content());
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
    const Result<Declarations> declared = declarations_of(game.schedule, start);
    REPRISE_TRY(declared);
    if (declared->setup != nullptr && !header.setup.empty()) {
        start.setup = Value(*declared->setup);
        REPRISE_TRY(decode_value(*declared->setup, start.setup.data(), header.setup, start.content));
    }
    return create_checked(game, std::move(start));
}

Result<World> create_from_header(const Game& game, std::string_view header, const LoadOptions& options) {
    std::vector<Diagnostic> warnings;
    const Result<FileHeader> read = read_header(game, header, options, warnings);
    REPRISE_TRY(read);
    return create_world(game, *read, options);
}

Result<World> create_checked(const Game& game, WorldOptions options) {
    return checked_by(game, World::create(game.schedule, std::move(options)), "this set-up");
}

Result<World> load_state(const Game& game, const FileHeader& header, std::string_view snapshot,
                         const LoadOptions& options, std::vector<Diagnostic>* warnings) {
    const ContentEdit edit(options.accept_other_content, options.live_edit, warnings);
    const WorldOptions start{header.players, header.seed, {}, options.content, options.history};
    return checked_by(game, read_snapshot(game.schedule, start, snapshot), "the saved state");
}

} // namespace reprise::detail
