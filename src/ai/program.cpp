#include "ai/program.hpp"

#include <map>
#include <set>

namespace reprise::ai::detail {
namespace {

/// Whether the node remembers a number: a deadline, a count, when an action started, or that an option is chosen.
bool has_value(NodeKind kind) {
    return (kind >= NodeKind::repeat && kind <= NodeKind::wait) || kind == NodeKind::utility ||
           kind == NodeKind::option || kind == NodeKind::action;
}

class Compiler {
public:
    explicit Compiler(const void* tag) : program_{tag} {}

    Result<Program> compile(const Node& root) {
        add(Draft::of(root), "root", 1);
        if (!errors_.diagnostics.empty())
            return fail(std::move(errors_));
        lay_out();
        return std::move(program_);
    }

private:
    void add(const Draft& draft, const std::string& default_id, std::size_t depth) {
        const std::size_t index = program_.ops.size();
        Op op{draft.settings};
        if (op.kind == NodeKind::option && op.id.empty())
            errors_.diagnostics.push_back({"an option needs a name", op.location});
        if (op.id.empty())
            op.id = default_id;
        op.inform = name_id(op.name);
        if (depth > max_nesting || index == max_nodes) {
            if (!std::exchange(over_a_limit_, true))
                errors_.diagnostics.push_back({depth > max_nesting
                                                   ? format("nodes are nested more than {} deep", max_nesting)
                                                   : format("a tree has at most {} nodes", max_nodes),
                                               op.location});
            return;
        }
        check(op, draft.children.size());
        const std::string id = op.id;
        program_.ops.push_back(std::move(op));

        // A default id counts only siblings with the same label, so that it stays when others are added or moved.
        std::map<std::string, int> seen;
        for (const Node& node : draft.children) {
            const Settings& child = Draft::of(node).settings;
            std::string label(child.name.empty() ? name_of(child.kind) : child.name);
            if (const int number = child.id.empty() ? ++seen[label] : 0; number > 1)
                label += format("#{}", number);
            add(Draft::of(node), format("{}/{}", id, label), depth + 1);
        }
        program_.ops[index].end = static_cast<std::uint32_t>(program_.ops.size());
    }

    void check(const Op& op, std::size_t children) {
        const auto require = [&](bool holds, std::string_view otherwise) {
            if (!holds)
                errors_.diagnostics.push_back(
                    {format("{} {}: {}", name_of(op.kind), json_quote(op.id), otherwise), op.location});
        };
        const auto require_own = [&](const Leaf& leaf) {
            require(leaf.tag == nullptr || leaf.tag == program_.tag, "it was made by a builder for another Self");
        };
        require(ids_.insert(op.id).second, "another node has this id");
        require(op.kind > NodeKind::utility || children != 0, "it is empty");
        require(op.count >= 1, "ticks and times are at least 1");
        require(op.kind != NodeKind::wait || op.up_to >= op.count, "its longest time is below its shortest");
        require(op.kind != NodeKind::chance || (op.amount >= 0 && op.amount <= 1), "a probability is from 0 to 1");
        require(op.kind == NodeKind::chance || (op.amount >= 0 && op.amount <= max_weight),
                format("a weight or an inertia is from 0 to {}", max_weight.to_int()));
        require_own(op.leaf);
        for (const auto& [consideration, key] : op.factors) {
            require(consideration.from != consideration.to, "a consideration's range is empty");
            require_own(consideration.input);
        }
    }

    /// An agent's memory has a phase byte for each node, then the nodes' values, then the actions' data.
    void lay_out() {
        std::size_t& size = program_.memory_size = program_.ops.size();
        for (Op& op : program_.ops)
            if (has_value(op.kind))
                op.value_at = static_cast<std::uint32_t>(std::exchange(size, size + sizeof(Tick)));
        for (std::uint32_t node = 0; node < program_.ops.size(); ++node) {
            if (Op& op = program_.ops[node]; op.leaf.has_state) {
                op.data = reprise::detail::StateSlot(*op.leaf.type, op.leaf.value.get());
                size = op.data.place(size);
                program_.with_data.push_back(node);
            }
        }
    }

    Program program_;
    Error errors_;
    std::set<std::string> ids_;
    bool over_a_limit_ = false;
};

} // namespace

Result<Program> compile(const Node& root, const void* tag) {
    return Compiler(tag).compile(root);
}

std::uint32_t Program::find(std::string_view id) const {
    return static_cast<std::uint32_t>(std::find_if(ops.begin(), ops.end(), [&](const Op& op) { return op.id == id; }) -
                                      ops.begin());
}

// The types that the tree knows go into the content beside it, so that `fsm::Catalogue::of` finds them.
Result<Ref<Tree>> add_tree(const Vocabulary& vocabulary, Content& content, std::string_view name, const Node& root,
                           std::string_view source) {
    Result<Program> program = compile(root, vocabulary.tag);
    if (!program)
        return fail(std::move(program.error()), name);
    Result<Ref<Tree>> tree = content.add(name, Tree(std::make_shared<const Program>(std::move(*program))), source);
    if (!tree || vocabulary.catalogue.entries().empty())
        return tree;
    return content.add(format("{}#types", name), vocabulary.catalogue).map([&](auto) { return *tree; });
}

void learn(Vocabulary& vocabulary, std::string_view section, const Type& type, Leaf leaf) {
    vocabulary.catalogue.add(section, type);
    vocabulary.leaves.emplace_back(section, std::move(leaf));
}

} // namespace reprise::ai::detail
