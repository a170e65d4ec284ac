#include "core/internal/digester.hpp"
#include "script/node_types.hpp"
#include "script/parser.hpp"
#include "script/program.hpp"

namespace reprise::script {

detail::Registry detail::Registry::of(const Content& content) {
    static const Library empty;
    const Library* found = content.only<Library>();
    const Library& library = found != nullptr ? *found : empty;
    return {library.types_, library.messages_, library.nodes_, library.functions_, library.only_checks_};
}

bool detail::is_standard_node(std::string_view name) {
    return find_named(standard_nodes(), name) != nullptr;
}

bool detail::is_standard_function(std::string_view name) {
    return find_named(standard_functions(), name) != nullptr;
}

std::vector<std::string> detail::outputs_of(const CustomNode& node) {
    return describe(node).outputs;
}

Library::Library() = default;
Library::Library(const Library& other) = default;
Library::Library(Library&& other) noexcept = default;
Library& Library::operator=(const Library& other) = default;
Library& Library::operator=(Library&& other) noexcept = default;
Library::~Library() = default;

void Library::add_message(detail::MessageType message) {
    if (types_.find("messages", message.type->id) == nullptr)
        messages_.push_back(message);
    types_.add("messages", *message.type);
}

Library& Library::add_node(std::string_view name, NodeInfo info, detail::CustomNode node) {
    using detail::find_named;
    REPRISE_EXPECTS(detail::is_identifier(name) && find_named(nodes_, name) == nullptr &&
                        !detail::is_standard_node(name),
                    "a node's name is one word that no other node has");
    if (!node.is_state && info.properties.empty())
        for (const Field& field : node.type->fields)
            info.properties.push_back({field.name});
    for (const NodeInfo::Property& property : info.properties)
        REPRISE_EXPECTS(find_named(node.type->fields, property.name) != nullptr && property.name != "id" &&
                            property.name != "type" && property.name != "store" && property.name != "description",
                        "a node's property is a field of its structure, and not id, type, store or description");
    node.name = name;
    node.info = std::move(info);
    types_.add("node data", *node.type);
    nodes_.push_back(std::move(node));
    return *this;
}

Library& Library::add_function(std::string_view name, std::string_view help, Purity purity,
                               detail::GameFunction function) {
    REPRISE_EXPECTS(detail::is_identifier(name) && detail::find_named(functions_, name) == nullptr &&
                        !detail::is_standard_function(name),
                    "a function's name is one word that no other function has");
    function.name = name;
    function.help = help;
    function.pure = purity == Purity::pure;
    functions_.push_back(std::move(function));
    return *this;
}

// The types are in the item beside it. The order of additions does not count.
reprise::detail::ItemFacts Library::item_facts(const Content& content) const {
    std::uint64_t sum = 0;
    for (const detail::CustomNode& node : nodes_) {
        reprise::detail::Digester out(content);
        out.text(node.name);
        out.text(node.type->name);
        for (const bool has : {node.is_state, node.begin != nullptr, node.update != nullptr, node.end != nullptr})
            out.number(has ? 1 : 0);
        for (const NodeInfo::Property& property : node.info.properties)
            out.text(property.name);
        for (const std::string& output : node.info.outputs)
            out.text(output);
        sum += out.finish();
    }
    for (const detail::GameFunction& function : functions_) {
        reprise::detail::Digester out(content);
        out.text(function.name);
        out.number(function.pure ? 1 : 0);
        out.text(detail::name_of(function.result));
        for (const ValueType parameter : function.parameters)
            out.text(detail::name_of(parameter));
        sum += out.finish();
    }
    return {.build_hash = sum};
}

Result<> Library::add_to(Content& content) const {
    return content.add("script library", *this).and_then([&](Ref<Library>) {
        return content.add("script types", types_).map([](Ref<detail::Catalogue>) {});
    });
}

} // namespace reprise::script
