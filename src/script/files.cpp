#include <filesystem>

#include <reprise/core/text.hpp>
#include <reprise/script/graph.hpp>

#include "core/paths.hpp"

namespace reprise::script {

Files Files::in_folder(const std::string& folder) {
    const std::string prefix = folder.empty() || folder.ends_with('/') ? folder : folder + "/";
    const auto read = [prefix](const std::string& name) -> Result<std::string> {
        const std::filesystem::path root = reprise::detail::real_path(reprise::detail::to_path(prefix + "."));
        const std::filesystem::path file = reprise::detail::real_path(reprise::detail::to_path(prefix + name));
        if (!file.empty() && !reprise::detail::is_within(root, file))
            return fail("a link leads out of the content folder", {prefix + name});
        return read_text(prefix + name);
    };
    return {read, prefix};
}

Files Files::in_memory(std::vector<std::pair<std::string, std::string>> files) {
    return {[all = std::move(files)](const std::string& name) -> Result<std::string> {
        for (const auto& [known, text] : all)
            if (known == name)
                return text;
        return fail("there is no such file", {name});
    }};
}

} // namespace reprise::script
