#include <reprise/ai/tree.hpp>

#include "catalogue.hpp"

namespace reprise::tool {

Result<Checked> check_tree(const SourceFile& file) {
    return check_with_catalogue(file, [](const Json& json, const fsm::Catalogue* catalogue) {
        return ai::Tree::check(json, catalogue).map([](std::size_t nodes) { return counted(nodes, "node"); });
    });
}

} // namespace reprise::tool
