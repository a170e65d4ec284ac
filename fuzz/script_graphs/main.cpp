#include "../script_support/exercise.hpp"

// The input is the files `main`, `child` and `thing`, with a ~ between them.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string_view rest(reinterpret_cast<const char*>(data), size);
    std::vector<std::pair<std::string, std::string>> files;
    for (const char* name : {"main", "child", "thing"}) {
        files.emplace_back(name, rest.substr(0, rest.find('~')));
        rest.remove_prefix(std::min(rest.size(), files.back().second.size() + 1));
    }
    reprise::script_game::exercise(std::move(files));
    return 0;
}
