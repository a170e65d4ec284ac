#include <reprise/core/text.hpp>

#include "ai/program.hpp"
#include "ai/tree_reader.hpp"

namespace reprise::ai {
namespace detail {
namespace {

/// The tree goes in with the types that it knows, so that `fsm::Catalogue::of` finds them.
Result<Ref<Tree>> publish(const Vocabulary& vocabulary, Content& content, std::string_view name, const Node& root,
                          std::string_view source) {
    Result<Program> program = compile(root, vocabulary.tag);
    if (!program)
        return fail(std::move(program.error()), name);
    Result<Ref<Tree>> tree = content.add(name, Tree(std::make_shared<const Program>(std::move(*program))), source);
    if (!tree || vocabulary.catalogue.entries().empty())
        return tree;
    return content.add(format("{}#types", name), vocabulary.catalogue).map([&](auto) { return *tree; });
}

} // namespace

void learn(Vocabulary& vocabulary, std::string_view section, const Type& type, Leaf leaf) {
    vocabulary.catalogue.add(section, type);
    vocabulary.leaves.emplace_back(section, std::move(leaf));
}

Result<Ref<Tree>> add_tree(const Vocabulary& vocabulary, Content& content, std::string_view name, const Node& root) {
    return publish(vocabulary, content, name, root, {});
}

Result<Ref<Tree>> load_tree(const Vocabulary& vocabulary, Content& content, std::string_view name,
                            std::string_view text) {
    const fsm::Catalogue catalogue = fsm::Catalogue::of(content);
    return Json::parse(text, name)
        .and_then([&](const Json& json) { return TreeReader(catalogue, vocabulary, content).read(json); })
        .and_then([&](const Node& root) { return publish(vocabulary, content, name, root, decode_text(text)); });
}

} // namespace detail

std::vector<std::string_view> Tree::nodes() const {
    std::vector<std::string_view> ids(program_->ops.size());
    std::transform(program_->ops.begin(), program_->ops.end(), ids.begin(),
                   [](const detail::Op& op) -> std::string_view { return op.id; });
    return ids;
}

Result<std::size_t> Tree::check(const Json& json, const fsm::Catalogue* catalogue) {
    return detail::TreeReader(catalogue)
        .read(json)
        .and_then([](const Node& root) { return detail::compile(root, nullptr); })
        .map([](const detail::Program& program) { return program.ops.size(); });
}

} // namespace reprise::ai
