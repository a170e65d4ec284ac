#include <reprise/fsm/instruction_set.hpp>

#include "actions.hpp"
#include "output.hpp"

namespace reprise::tool {

Result<> machine_draw(const std::string& path, bool dot) {
    return Json::load(path)
        .and_then([](const Json& json) { return fsm::InstructionSet::check(json); })
        .map([&](const fsm::InstructionSet& set) { print(dot ? set.to_dot() : set.to_mermaid()); });
}

} // namespace reprise::tool
