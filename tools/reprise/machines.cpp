#include <reprise/actor/cutscene.hpp>

#include "actions.hpp"
#include "catalogue.hpp"
#include "output.hpp"

namespace reprise::tool {

Result<Checked> check_machine(const SourceFile& file) {
    return check_with_catalogue(file, [](const Json& json, const fsm::Catalogue* catalogue) {
        return fsm::InstructionSet::check(json, catalogue).map([](const fsm::InstructionSet& set) {
            return counted(set.states().size(), "state");
        });
    });
}

Result<Checked> check_timeline(const SourceFile& file) {
    return check_with_catalogue(file, [](const Json& json, const fsm::Catalogue* catalogue) {
        return actor::Timeline::check(json, catalogue).map([](std::size_t steps) { return counted(steps, "step"); });
    });
}

Result<> machine_draw(const std::string& path, bool dot) {
    return Json::load(path)
        .and_then([](const Json& json) { return fsm::InstructionSet::check(json); })
        .map([&](const fsm::InstructionSet& set) { print(dot ? set.to_dot() : set.to_mermaid()); });
}

} // namespace reprise::tool
