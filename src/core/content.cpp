#include <reprise/core/content.hpp>

#include <algorithm>
#include <charconv>

#include <reprise/core/detail/catalogue.hpp>
#include <reprise/core/detail/payload.hpp>

#include "core/internal/content_hash.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise {
namespace {

template <class Items>
auto first_item_from(Items& items, std::uint64_t id) {
    return std::partition_point(items.begin(), items.end(), [&](const auto& item) { return item.id < id; });
}

} // namespace

std::shared_ptr<void> detail::adopt(void* value, void (*destroy)(void*)) {
    return {value, destroy};
}

Content::Content() = default;
Content::Content(const Content& other) = default;
Content::Content(Content&& other) noexcept = default;
Content& Content::operator=(const Content& other) = default;
Content& Content::operator=(Content&& other) noexcept = default;
Content::~Content() = default;

void Content::throw_missing(ContentId id) const {
    const std::string name = detail::in_quotes(detail::stored_content_name(id, *this));
    detail::throw_error(
        {{{id == 0 ? "a Ref refers to nothing"
                   : detail::format("the content has no {}{}", name, item(id) == nullptr ? "" : " of this type")}}});
}

const Content::Item* Content::item(ContentId id) const {
    const auto found = first_item_from(items_, id);
    return found != items_.end() && found->id == id ? &*found : nullptr;
}

std::span<const Content::Item> Content::items() const {
    return items_;
}

std::uint64_t Content::hash() const {
    std::uint64_t total = 0;
    for (const Item& each : items_)
        if (each.hash != 0)
            total = detail::combine(detail::combine(total, each.id), each.hash);
    return total;
}

std::uint64_t Content::build_hash() const {
    std::uint64_t total = hash();
    for (const Item& each : items_)
        total = detail::combine(detail::combine(total, each.id), each.build_hash);
    return total;
}

bool Content::has_part(std::uint64_t id) const {
    return std::binary_search(parts_.begin(), parts_.end(), id);
}

Result<> Content::insert(std::string_view name, const void* tag, const std::shared_ptr<void>& value,
                         std::string_view source, const detail::Catalogue* catalogue, const detail::ItemFacts& facts) {
    if (name.empty() || name.front() == '#')
        return fail(detail::format(R"(content cannot be named "{}": a name is not empty and starts with no #)", name));
    const ContentId id = name_id(name);
    if (const Item* taken = item(id))
        return fail(detail::format(R"(cannot add "{}": the content already has "{}")", name, taken->name));
    Item& added =
        *items_.insert(first_item_from(items_, id), Item{std::string(name), id, facts.hash, tag, value, catalogue,
                                                         hash_bytes(source), facts.build_hash, facts.runner});
    const auto new_parts = parts_.insert(parts_.end(), facts.parts.begin(), facts.parts.end());
    std::sort(new_parts, parts_.end());
    std::inplace_merge(parts_.begin(), new_parts, parts_.end());
    if (catalogue != nullptr) {
        for (const detail::Catalogue::Entry& entry : catalogue->entries()) {
            add_payload_type(*entry.type, id);
            added.build_hash += detail::combine(name_id(entry.section), detail::hash_shape(entry.type));
        }
        for (const Type* type : catalogue->unlisted_)
            add_payload_type(*type, id);
    }
    return {};
}

// Of two types with one name, that of the item with the lower id is kept, so the order of adding does not matter.
void Content::add_payload_type(const Type& type, ContentId listed_by) {
    if (!detail::Payload::fits(type))
        return;
    const auto place = first_item_from(payload_types_, type.id);
    if (place == payload_types_.end() || place->id != type.id)
        payload_types_.insert(place, {type.id, &type, listed_by});
    else if (listed_by < place->listed_by)
        *place = {type.id, &type, listed_by};
}

const Type* Content::payload_type(std::uint64_t id) const {
    const auto found = first_item_from(payload_types_, id);
    return found != payload_types_.end() && found->id == id ? found->type : nullptr;
}

const void* Content::only(const void* tag) const {
    const auto has_tag = [&](const Item& each) { return each.tag == tag; };
    const auto first = std::find_if(items_.begin(), items_.end(), has_tag);
    return first != items_.end() && std::none_of(first + 1, items_.end(), has_tag) ? first->value.get() : nullptr;
}

// A reference to something that was never added has no name to store, so it keeps its number.
std::string detail::stored_content_name(ContentId id, const Content& content) {
    const Content::Item* item = content.item(id);
    return item != nullptr ? item->name : id == 0 ? "" : "#" + to_hex(id);
}

Result<ContentId> detail::restored_content_id(const std::string& name, const void* tag, const Content& content) {
    ContentId id = 0;
    const char* end = name.data() + name.size();
    if (name.empty() || (name.front() == '#' && std::from_chars(name.data() + 1, end, id, 16).ptr == end))
        return id;
    const Content::Item* item = content.item(name_id(name));
    if (item == nullptr || item->tag != tag)
        return fail(format("the content has no {}{}", in_quotes(name), item == nullptr ? "" : " of this type"));
    return item->id;
}

} // namespace reprise
