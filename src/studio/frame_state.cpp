#include <reprise/core/text.hpp>

#include "studio/frame.hpp"

namespace reprise::studio {
namespace {

bool has_words(const Frame& frame, Entity entity, std::string_view words) {
    std::string text = frame.name_of(entity) + " ";
    text += frame.state_of(entity);
    for (const NamedValue& part : WorldReader(frame.world).values_of(entity))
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

// A filter with a comparison is a condition, and its mistakes are reported. Any other that is more than a single name
// is a condition if it compiles. Everything else is a list of words to look for.
Result<> apply_filter(const Frame& frame, std::vector<Entity>& entities) {
    const std::string& filter = frame.request.filter;
    if (filter.empty())
        return {};
    const auto has_any = [&](const char* marks) { return trim(filter).find_first_of(marks) != std::string::npos; };
    const Result<std::vector<Entity>> matching = frame.session.run().matching(filter);
    if (has_any("=<>") || (matching && has_any(". !&|"))) {
        entities = matching.value_or(std::vector<Entity>());
        std::erase(entities, Entity());
        return matching.map([](const auto&) {});
    }
    const std::string words = lower_case(filter);
    std::erase_if(entities, [&](Entity entity) { return !has_words(frame, entity, words); });
    return {};
}

/// The labelled entities keep the order of their labels, since a game draws first what matters most.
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

JsonOutput row_json(const Frame& frame, Entity owner) {
    return json_record(
        {{"id", owner_id(owner)},
         {"name", frame.name_of(owner)},
         {"state", frame.state_of(owner)},
         {"differs",
          frame.other != nullptr && !changes_of({&owner, 1}, *frame.other, frame.world, frame.buttons(), 1).empty()}});
}

/// Cuts text that has more than `longest` bytes, between two characters.
std::string cut_short(const std::string& text, std::size_t longest) {
    if (text.size() <= longest)
        return text;
    const auto continues_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; };
    while (longest > 0 && continues_character(text[longest]))
        --longest;
    return text.substr(0, longest) + "...";
}

/// One field in the run that is shown, in the other run, and one tick before.
struct Versions {
    const ValueTree* now = nullptr;
    const ValueTree* other = nullptr;
    const ValueTree* earlier = nullptr;

    [[nodiscard]] Versions child(std::string_view name, std::size_t hint) const {
        const auto of = [&](const ValueTree* item) { return item != nullptr ? item->child(name, hint) : nullptr; };
        return {of(now), of(other), of(earlier)};
    }
    [[nodiscard]] const ValueTree& any() const { return now != nullptr ? *now : *other; }
};

struct FieldWriter {
    bool has_other = false;
    bool has_earlier = false;

    /// Of a long list it keeps the first elements, and those that differ from the other run's.
    [[nodiscard]] JsonOutput children(const Versions& parent) const {
        constexpr std::size_t most = 200;
        std::vector<Versions> all;
        for (std::size_t index = 0; parent.now != nullptr && index < parent.now->children.size(); ++index)
            all.push_back(parent.child(parent.now->children[index].name, index));
        for (std::size_t index = 0; parent.other != nullptr && index < parent.other->children.size(); ++index)
            if (const Versions child = parent.child(parent.other->children[index].name, index); child.now == nullptr)
                all.push_back(child);
        JsonOutput written = JsonOutput::array();
        for (const Versions& child : all)
            if (written.size() < most || (written.size() < 2 * most && differs(child)))
                written.push_back(field(child));
        if (written.size() < all.size())
            written.push_back({{"omitted", all.size() - written.size()}});
        return written;
    }

    [[nodiscard]] bool differs(const Versions& field) const { return has_other && differ(field.now, field.other); }

    static JsonOutput preview(const ValueTree* item) {
        constexpr std::size_t longest = 120;
        if (item == nullptr)
            return nullptr;
        return item->children.empty() ? item->line() : cut_short(item->line(), longest);
    }

    [[nodiscard]] JsonOutput field(const Versions& versions) const {
        return json_record(
            {{"name", versions.any().name},
             {"text", preview(versions.now)},
             {"other", preview(versions.other)},
             {"isEntity", versions.any().type == &type_of<Entity>() && parse_entity(versions.any().text)},
             {"differs", differs(versions)},
             {"changed", has_earlier && differ(versions.now, versions.earlier)},
             {"children", children(versions)}});
    }
};

} // namespace

JsonOutput entities_json(const Frame& frame) {
    constexpr std::size_t page_size = 50;
    std::vector<Entity> entities = entities_of(frame.world);
    const std::size_t total = entities.size();
    const Result<> filtered = apply_filter(frame, entities);
    put_labelled_first(frame, entities);
    const std::size_t pages = std::max<std::size_t>((entities.size() + page_size - 1) / page_size, 1);
    const std::size_t page = std::min(frame.request.page, pages - 1);
    const std::span<const Entity> rest = std::span(entities).subspan(page * page_size);
    return {{"total", total},
            {"matching", entities.size()},
            {"page", page},
            {"pages", pages},
            {"problem", filtered ? "" : filtered.error().text()},
            {"world", row_json(frame, Entity())},
            {"rows", json_list(rest.first(std::min(rest.size(), page_size)),
                               [&](Entity entity) { return row_json(frame, entity); })}};
}

JsonOutput fields_json(const Frame& frame, const std::optional<ValueTree>& earlier) {
    const Depth depth = frame.session.depth();
    const std::optional<ValueTree> now = owner_tree(frame.world, frame.selected, depth, frame.buttons());
    const std::optional<ValueTree> other =
        frame.other != nullptr ? owner_tree(*frame.other, frame.selected, depth, frame.buttons()) : std::nullopt;
    const FieldWriter writer{frame.other != nullptr, earlier.has_value()};
    return json_record({{"id", owner_id(frame.selected)},
                        {"name", frame.name_of(frame.selected)},
                        {"exists", now.has_value()},
                        {"fields", writer.children({pointer_to(now), pointer_to(other), pointer_to(earlier)})}});
}

JsonOutput changes_json(std::span<const Change> changes) {
    constexpr std::size_t longest = 400;
    const auto cut = [](const std::optional<std::string>& text) {
        return text ? JsonOutput(cut_short(*text, longest)) : JsonOutput();
    };
    return json_list(changes, [&](const Change& change) {
        return JsonOutput{{"owner", owner_id(change.owner)},
                          {"path", change.path},
                          {"left", cut(change.left)},
                          {"right", cut(change.right)}};
    });
}

} // namespace reprise::studio
