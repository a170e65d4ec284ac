#include <reprise/core/content.hpp>

#include <algorithm>
#include <charconv>

#include "core/format.hpp"
#include "core/reflect.hpp"

namespace reprise {
namespace {

auto first_item_from(const std::vector<Content::Item>& items, ContentId id) {
    return std::partition_point(items.begin(), items.end(), [&](const Content::Item& item) { return item.id < id; });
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
        total = detail::combine(detail::combine(total, each.id), each.hash);
    return total;
}

Result<> Content::insert(std::string_view name, const void* tag, const std::shared_ptr<void>& value,
                         std::string_view source) {
    if (name.empty() || name.front() == '#')
        return fail(detail::format(R"(content cannot be named "{}": a name is not empty and starts with no #)", name));
    const ContentId id = name_id(name);
    if (const Item* taken = item(id))
        return fail(detail::format(R"(cannot add "{}": the content already has "{}")", name, taken->name));
    items_.insert(first_item_from(items_, id), Item{std::string(name), id, hash_bytes(source), tag, value});
    return {};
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
