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

Result<> check_picks(const std::vector<std::string>& picks, const Content& content) {
    const std::vector<std::string> names = character_names(content);
    for (const std::string& pick : picks) {
        if (pick.empty() || std::find(names.begin(), names.end(), pick) != names.end())
            continue;
        std::string message = "--pick takes the name of a character:";
        for (const std::string& name : names)
            message += " " + name;
        return fail(message);
    }
    return {};
}

} // namespace duel
