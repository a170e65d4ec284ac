#include "../script_support/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string expression = reprise::json_quote({reinterpret_cast<const char*>(data), size});
    reprise::script_game::exercise({{"main", R"({
        "variables": [{"name": "i", "type": "int", "value": -7}, {"name": "f", "type": "fixed", "value": 0.5},
                      {"name": "v", "type": "vec2", "value": [3, 4]}, {"name": "w", "type": "vec3"},
                      {"name": "s", "type": "string", "value": "a"}, {"name": "b", "type": "bool", "expression": "i < f"}],
        "links": ["start.Out -> say.In"],
        "nodes": [{"id": "start", "type": "Entry"}, {"id": "say", "type": "Log", "value": )" +
                                                 expression + "}]}"}});
    return 0;
}
