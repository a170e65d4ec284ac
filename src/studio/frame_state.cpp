#include <reprise/core/text.hpp>

#include "studio/frame.hpp"

namespace reprise::studio {
namespace {

bool has_words(const Frame& frame, Entity entity, std::string_view words) {
    std::string text = frame.name_of(entity) + " ";
    text += frame.state_of(entity);
    for (const Part& part : parts_of(frame.world, entity))
        text.append(" ").append(part.name);
    text = lower_case(text);
    const std::string handle = to_string(entity);
    while (!words.empty()) {
        const std::string_view word = words.substr(0, words.find(' '));
        if (!handle.starts_with(word) && text.find(word) == std::string::npos)
            return false;
        words.remove_prefix(std::min(word.size() + 1, words.size()));
    }
    return true;
}

Result<> apply_filter(const Frame& frame, std::vector<Entity>& entities) {
    const std::string& filter = frame.request.filter;
    if (filter.empty())
        return {};
    const Result<Condition> parsed = Condition::parse(filter, frame.world);
    const bool may_be_condition = filter.find('.') != std::string::npos || filter.find(" and ") != std::string::npos;
    if (filter.find_first_of("=<>") == std::string::npos && !(may_be_condition && parsed)) {
        const std::string words = lower_case(filter);
        std::erase_if(entities, [&](Entity entity) { return !has_words(frame, entity, words); });
        return {};
    }
    entities.clear();
    return parsed.map([&](const Condition& condition) {
        for (const Condition::Reading& reading : condition.read(frame.world, frame.session.lens()))
            if (reading.holds && reading.entity)
                entities.push_back(reading.entity);
    });
}

/// In the order of the game's labels, which has first what matters most.
void put_labelled_first(const Frame& frame, std::vector<Entity>& entities) {
    std::vector<const DebugShape*> labels;
    std::vector<Entity> others;
    for (const Entity entity : entities) {
        if (const auto label = frame.labels.find(entity.bits()); label != frame.labels.end())
            labels.push_back(label->second);
        else
            others.push_back(entity);
    }
    std::sort(labels.begin(), labels.end());
    entities.clear();
    for (const DebugShape* label : labels)
        entities.push_back(label->entity);
    entities.insert(entities.end(), others.begin(), others.end());
}

std::string row_json(const Frame& frame, Entity owner) {
    std::vector<Change> changes;
    if (frame.other != nullptr)
        add_changes(*frame.other, frame.world, owner, frame.session.comparing_lens(), changes);
    return json_object({{"id", owner_json(owner)},
                        {"name", json_quote(frame.name_of(owner))},
                        {"state", json_quote(frame.state_of(owner))},
                        {"differs", json_bool(!changes.empty())}});
}

/// One field in the run that is shown, in the other run, and one tick before.
struct Versions {
    const Item* now = nullptr;
    const Item* other = nullptr;
    const Item* earlier = nullptr;

    [[nodiscard]] Versions child(std::string_view name, std::size_t hint) const {
        const auto of = [&](const Item* item) { return item != nullptr ? item->child(name, hint) : nullptr; };
        return {of(now), of(other), of(earlier)};
    }
    [[nodiscard]] const Item& any() const { return now != nullptr ? *now : *other; }
};

class FieldWriter {
public:
    FieldWriter(bool has_other, bool has_earlier) : has_other_(has_other), has_earlier_(has_earlier) {}

    /// Of a long list it keeps the first elements, and those that differ from the other run's.
    [[nodiscard]] std::string children(const Versions& parent) const {
        constexpr std::size_t most = 200;
        std::vector<Versions> all;
        for (std::size_t index = 0; parent.now != nullptr && index < parent.now->children.size(); ++index)
            all.push_back(parent.child(parent.now->children[index].name, index));
        for (std::size_t index = 0; parent.other != nullptr && index < parent.other->children.size(); ++index)
            if (const Versions child = parent.child(parent.other->children[index].name, index); child.now == nullptr)
                all.push_back(child);
        std::vector<std::string> written;
        for (const Versions& child : all)
            if (written.size() < most || (written.size() < 2 * most && differs(child)))
                written.push_back(field(child));
        if (written.size() < all.size())
            written.push_back(json_object({{"omitted", std::to_string(all.size() - written.size())}}));
        return json_array(written, std::identity());
    }

private:
    [[nodiscard]] bool differs(const Versions& field) const { return has_other_ && differ(field.now, field.other); }

    static std::string preview(const Item* item) {
        constexpr std::size_t longest = 120;
        if (item == nullptr)
            return "null";
        std::string line = item->line();
        if (!item->children.empty() && line.size() > longest) {
            std::size_t end = longest;
            while ((static_cast<unsigned char>(line[end]) & 0xc0U) == 0x80U) // Within a character.
                --end;
            line = line.substr(0, end) + "...";
        }
        return json_quote(line);
    }

    [[nodiscard]] std::string field(const Versions& versions) const {
        return json_object({{"name", json_quote(versions.any().name)},
                            {"text", preview(versions.now)},
                            {"other", preview(versions.other)},
                            {"isEntity", json_bool(versions.any().shape == Item::Shape::entity)},
                            {"differs", json_bool(differs(versions))},
                            {"changed", json_bool(has_earlier_ && differ(versions.now, versions.earlier))},
                            {"children", children(versions)}});
    }

    bool has_other_;
    bool has_earlier_;
};

} // namespace

std::string entities_json(const Frame& frame) {
    constexpr std::size_t page_size = 50;
    std::vector<Entity> entities = entities_of(frame.world);
    const std::size_t total = entities.size();
    const Result<> filtered = apply_filter(frame, entities);
    put_labelled_first(frame, entities);
    const std::size_t pages = std::max<std::size_t>((entities.size() + page_size - 1) / page_size, 1);
    const std::size_t page = std::min(frame.request.page, pages - 1);
    const std::span<const Entity> rest = std::span(entities).subspan(page * page_size);
    return json_object({{"total", std::to_string(total)},
                        {"matching", std::to_string(entities.size())},
                        {"page", std::to_string(page)},
                        {"pages", std::to_string(pages)},
                        {"problem", json_quote(filtered ? "" : filtered.error().text())},
                        {"world", row_json(frame, Entity())},
                        {"rows", json_array(rest.first(std::min(rest.size(), page_size)),
                                            [&](Entity entity) { return row_json(frame, entity); })}});
}

std::string fields_json(const Frame& frame, const std::optional<Item>& earlier) {
    const Lens lens = frame.session.lens();
    const std::optional<Item> now = describe(frame.world, frame.selected, lens);
    const std::optional<Item> other =
        frame.other != nullptr ? describe(*frame.other, frame.selected, lens) : std::nullopt;
    const auto pointer = [](const std::optional<Item>& item) { return item ? &*item : nullptr; };
    const FieldWriter writer(frame.other != nullptr, earlier.has_value());
    return json_object({{"id", owner_json(frame.selected)},
                        {"name", json_quote(frame.name_of(frame.selected))},
                        {"exists", json_bool(now.has_value())},
                        {"fields", writer.children({pointer(now), pointer(other), pointer(earlier)})}});
}

std::string changes_json(std::span<const Change> changes) {
    constexpr std::size_t longest = 400;
    const auto cut = [](const std::optional<std::string>& text) {
        return optional_json(text && text->size() > longest ? text->substr(0, longest) + "..." : text);
    };
    return json_array(changes, [&](const Change& change) {
        return json_object({{"owner", owner_json(change.owner)},
                            {"path", json_quote(change.path)},
                            {"left", cut(change.left)},
                            {"right", cut(change.right)}});
    });
}

} // namespace reprise::studio
