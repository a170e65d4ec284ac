#include "ai/program.hpp"

#include <map>
#include <set>

#include "fsm/internal/state_names.hpp"

namespace reprise::ai::detail {
namespace {

/// Whether the node remembers a number: a deadline, a count, when an action started, or that an option is chosen.
bool has_value(NodeKind kind) {
    return (kind >= NodeKind::repeat && kind <= NodeKind::wait) || kind == NodeKind::utility ||
           kind == NodeKind::option || kind == NodeKind::action;
}

/// Names the children of one node that have no id. It counts only siblings with the same label, so that such a name
/// stays when others are added or moved.
struct DefaultIds {
    std::string parent;
    std::map<std::string_view, int> taken;

    [[nodiscard]] std::string next(std::string_view label) {
        const int number = taken[label] + 1;
        return number > 1 ? format("{}/{}#{}", parent, label, number) : format("{}/{}", parent, label);
    }
};

class Compiler {
public:
    Compiler(const void* tag, const Content& content) : program_{tag}, content_(&content) {}

    Result<Program> compile(const Node& root) {
        add(Draft::of(root), "root", "root", 1);
        if (!errors_.diagnostics.empty())
            return fail(std::move(errors_));
        lay_out();
        return std::move(program_);
    }

private:
    [[nodiscard]] std::string_view stored_name_of(const Settings& node) const {
        if (node.kind == NodeKind::in_state)
            return fsm::detail::stored_state_name(node.name, *content_);
        const Type* type = node.leaf.type != nullptr ? node.leaf.type : node.message;
        return type != nullptr && !node.name.empty() ? type->stored_name : node.name;
    }

    void add(const Draft& draft, const std::string& default_id, const std::string& default_stored_id,
             std::size_t depth) {
        const std::size_t index = program_.ops.size();
        Op op{draft.settings};
        if (op.kind == NodeKind::option && op.id.empty())
            errors_.diagnostics.push_back({"an option needs a name", op.location});
        op.stored_id = !op.was.empty() ? op.was : !op.id.empty() ? op.id : default_stored_id;
        if (op.id.empty())
            op.id = default_id;
        op.stored_name = stored_name_of(op);
        op.inform = name_id(op.stored_name);
        program_.dropped.insert(program_.dropped.end(), op.dropped.begin(), op.dropped.end());
        if (depth > max_nesting || index == max_nodes) {
            if (!std::exchange(over_a_limit_, true))
                errors_.diagnostics.push_back({depth > max_nesting
                                                   ? format("nodes are nested more than {} deep", max_nesting)
                                                   : format("a tree has at most {} nodes", max_nodes),
                                               op.location});
            return;
        }
        check(op, draft.children.size());
        DefaultIds ids{op.id};
        DefaultIds stored_ids{op.stored_id};
        program_.ops.push_back(std::move(op));

        for (const Node& node : draft.children) {
            const Settings& child = Draft::of(node).settings;
            const std::string_view label = child.name.empty() ? name_of(child.kind) : child.name;
            const std::string_view stored_label = child.name.empty() ? label : stored_name_of(child);
            const std::string stored_id = stored_ids.next(stored_label);
            add(Draft::of(node), ids.next(label), stored_id, depth + 1);
            ids.taken[label] += child.id.empty() ? 1 : 0;
            // A node that was given an id later keeps its number, so that its siblings keep theirs.
            stored_ids.taken[stored_label] += (child.was.empty() ? child.id.empty() : child.was == stored_id) ? 1 : 0;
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
        const bool is_new = ids_.insert(op.id).second;
        require(is_new, "another node has this id");
        require(
            !is_new || stored_ids_.insert(op.stored_id).second,
            format(R"(saves know another node as {} too: give the newer one another "was")", json_quote(op.stored_id)));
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
    const Content* content_;
    Error errors_;
    std::set<std::string> ids_;
    std::set<std::string> stored_ids_;
    bool over_a_limit_ = false;
};

} // namespace

Result<Program> compile(const Node& root, const void* tag, const Content& content) {
    return Compiler(tag, content).compile(root);
}

std::uint32_t Program::find(std::string_view id) const {
    return static_cast<std::uint32_t>(std::find_if(ops.begin(), ops.end(), [&](const Op& op) { return op.id == id; }) -
                                      ops.begin());
}

// The types that the tree knows go into the content beside it, so that `fsm::Catalogue::of` finds them.
Result<Ref<Tree>> add_tree(const Vocabulary& vocabulary, Content& content, std::string_view name, const Node& root,
                           std::string_view source) {
    Result<Program> program = compile(root, vocabulary.tag, content);
    if (!program)
        return fail(std::move(program.error()), name);
    program->system = vocabulary.system;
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
