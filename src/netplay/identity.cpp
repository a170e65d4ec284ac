#include "netplay/identity.hpp"

#include "core/internal/content_hash.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/internal/declarations.hpp"

namespace reprise::netplay::detail {
namespace {

// Widths and the order of fields count, since input travels as bytes.
std::uint64_t rules_hash(const Declarations& declared, const Content& content) {
    ByteWriter out;
    for (const std::string& system : declared.systems)
        out.text(system);
    // The name is part of the checksum, and the stored name seeds a random stream.
    for (const Declarations::Cell& cell : declared.cells) {
        out.text(cell.name);
        out.text(cell.stored_name);
        out.word(hash_shape(cell.type));
    }
    for (const Type* component : declared.components)
        out.word(hash_shape(component));
    out.word(hash_shape(declared.input.held));
    for (const Type* event : declared.input.events)
        out.word(hash_shape(event));
    out.word(content.build_hash());
    return hash_bytes(out.bytes);
}

} // namespace

Result<message::Join> identify(const Options& options) {
    const Result<Declarations> declared =
        declarations_of(options.game.schedule, {.players = options.players, .content = options.content});
    REPRISE_TRY(declared);
    return message::Join{REPRISE_LIBRARY_VERSION,         options.game.name,     rules_hash(*declared, options.content),
                         content_hashes(options.content), options.local_players, options.ticket};
}

std::string mismatch(const message::Join& guest, const message::Join& host, const Content& content) {
    if (guest.library != host.library)
        return format("the library differs: the host has Reprise {}, and the guest {}", in_quotes(host.library),
                      in_quotes(guest.library));
    if (guest.game != host.game)
        return format("the game differs: the host plays {}, and the guest {}", in_quotes(host.game),
                      in_quotes(guest.game));
    if (const std::string changes = content_changes(guest.content, content); !changes.empty())
        return "the content differs: on the host, " + changes;
    if (guest.rules != host.rules)
        return "the game differs: the host's build has other systems, components or input, or its content has other "
               "types";
    return {};
}

} // namespace reprise::netplay::detail
