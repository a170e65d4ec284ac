#include "netplay/identity.hpp"

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/internal/declarations.hpp"

namespace reprise::netplay::detail {
namespace {

// Widths and the order of fields count, since input travels as bytes.
void describe_type(const Type* type, ByteWriter& out) {
    if (type == nullptr)
        return out.number(0);
    out.text(type->name);
    out.number(type->kind <= Kind::enumeration ? type->size : type->length);
    for (const Enumerator& enumerator : type->enumerators) {
        out.text(enumerator.name);
        out.signed_number(enumerator.value);
    }
    for (const Field& field : type->fields) {
        out.text(field.name);
        describe_type(field.type, out);
    }
    // Whether a plain enumeration is signed is the compiler's choice.
    describe_type(type->kind == Kind::enumeration ? nullptr : type->element, out);
}

std::uint64_t rules_hash(const Declarations& declared) {
    ByteWriter out;
    for (const std::string& system : declared.systems)
        out.text(system);
    for (const Type* value : declared.values)
        describe_type(value, out);
    for (const Type* component : declared.components)
        describe_type(component, out);
    describe_type(declared.input.held, out);
    for (const Type* event : declared.input.events)
        describe_type(event, out);
    return hash_bytes(out.bytes);
}

} // namespace

Result<message::Join> identify(const Options& options) {
    const Result<Declarations> declared =
        declarations_of(options.game.schedule, {.players = options.players, .content = options.content});
    REPRISE_TRY(declared);
    return message::Join{REPRISE_LIBRARY_VERSION,         options.game.name,     rules_hash(*declared),
                         content_hashes(options.content), options.local_players, options.ticket};
}

std::string mismatch(const message::Join& guest, const message::Join& host, const Content& content) {
    if (guest.library != host.library)
        return format("the library differs: the host has Reprise {}, and the guest {}", in_quotes(host.library),
                      in_quotes(guest.library));
    if (guest.game != host.game)
        return format("the game differs: the host plays {}, and the guest {}", in_quotes(host.game),
                      in_quotes(guest.game));
    if (guest.rules != host.rules)
        return "the game differs: the host's build has other systems, components or input";
    if (const std::string changes = content_changes(guest.content, content); !changes.empty())
        return "the content differs: on the host, " + changes;
    return {};
}

} // namespace reprise::netplay::detail
