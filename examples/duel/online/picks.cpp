#include "online/picks.hpp"

#include <algorithm>

namespace duel {

std::vector<std::string> character_names(const Content& content) {
    std::vector<std::string> names;
    for (const Content::Item& item : content.items())
        if (content.find(Ref<Character>(item.name)) != nullptr)
            names.push_back(item.name.substr(0, item.name.rfind('.')));
    std::sort(names.begin(), names.end());
    return names;
}

Result<Settings> with_picks(Settings settings, std::span<const std::string> picks, const Content& content) {
    for (std::size_t player = 0; player < std::min(picks.size(), settings.characters.size()); ++player) {
        if (picks[player].empty())
            continue;
        settings.characters[player] = Ref<Character>(picks[player] + ".json");
        if (content.find(settings.characters[player]) != nullptr)
            continue;
        std::string message = "player " + std::to_string(player + 1) + " picked none of the characters:";
        for (const std::string& name : character_names(content))
            message += " " + name;
        return fail(message);
    }
    return settings;
}

} // namespace duel
