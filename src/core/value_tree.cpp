#include "core/internal/value_tree.hpp"

#include <algorithm>

#include "core/internal/field_path.hpp"
#include "core/internal/float_text.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise {
namespace detail {
namespace {

constexpr std::size_t most_printed_elements = 16;

std::string number_text(const Type& type, const void* value) {
    switch (type.kind) {
    case Kind::boolean: return load_integer(type, value) != 0 ? "true" : "false";
    case Kind::signed_integer: return std::to_string(static_cast<std::int64_t>(load_integer(type, value)));
    case Kind::unsigned_integer: return std::to_string(load_integer(type, value));
    case Kind::floating:
        return type.size == sizeof(float) ? float_text(*static_cast<const float*>(value))
                                          : float_text(*static_cast<const double*>(value));
    case Kind::fixed: return to_string(*static_cast<const Fixed*>(value));
    default:
        const Enumerator* enumerator = enumerator_of(type, value);
        return enumerator != nullptr ? enumerator->name : number_text(*type.element, value);
    }
}

} // namespace

void ValueTree::add(std::string child_name, ValueTree tree) {
    tree.name = std::move(child_name);
    children.push_back(std::move(tree));
}

const ValueTree* ValueTree::child(std::string_view wanted, std::size_t hint) const {
    if (hint < children.size() && children[hint].name == wanted)
        return &children[hint];
    // An element is at its index or nowhere. Searching for it would make a comparison of long lists quadratic.
    return shape == Shape::list && hint != 0 ? nullptr : find_named(children, wanted);
}

const ValueTree* ValueTree::follow(std::string_view path) const {
    if (path.empty())
        return this;
    path.remove_prefix(path.starts_with('.') ? 1 : 0);
    // A name may hold dots, so each child's name is tried as a prefix, and must end where a step does.
    for (const ValueTree& next : children) {
        const std::string_view rest = path.substr(std::min(next.name.size(), path.size()));
        if (path.starts_with(next.name) && (rest.empty() || rest.front() == '.' || rest.front() == '['))
            if (const ValueTree* found = next.follow(rest))
                return found;
    }
    return nullptr;
}

std::string ValueTree::line() const {
    if (shape == Shape::value || (children.empty() && !text.empty()))
        return text;
    std::string inside;
    for (const ValueTree& next : children)
        inside += (&next == children.data() ? "" : ", ") + (shape == Shape::list ? "" : next.name + ": ") + next.line();
    return (text.empty() ? "" : text + " ") + (shape == Shape::list ? "[" + inside + "]" : "{" + inside + "}");
}

ValueTree tree_of(const Type& type, const void* value, const TreeOptions& options) {
    ValueTree tree{.type = &type};
    if (type.stored.type != nullptr && options.content != nullptr) {
        tree = tree_of(*type.stored.type, stored_value(type, value, *options.content, Names::current).data(), options);
    } else if (type.kind == Kind::text) {
        tree.text = options.quote_text ? in_quotes(load_text(type, value)) : std::string(load_text(type, value));
    } else if (!has_parts(type)) {
        tree.text = number_text(type, value);
    } else {
        const Parts parts(type, value);
        const bool is_list = type.kind != Kind::structure;
        const std::size_t count = is_list ? std::min(parts.size(), options.most_elements) : parts.size();
        tree.shape = is_list ? ValueTree::Shape::list : ValueTree::Shape::structure;
        tree.children.reserve(count);
        for (std::size_t index = 0; index < count; ++index)
            tree.add(parts.name(index), tree_of(parts.type(index), parts[index], options));
        if (count < parts.size())
            tree.add(parts.name(count), {.text = format("and {} more", parts.size() - count)});
    }
    if (options.adjust)
        options.adjust(type, value, tree);
    return tree;
}

bool equal_members(const Type& type, const void* left, const void* right) {
    if (type.layout.packed)
        return std::memcmp(left, right, type.size) == 0;
    if (type.kind == Kind::floating)
        return load_float_bits(type, left) == load_float_bits(type, right);
    if (type.kind == Kind::text)
        return load_text(type, left) == load_text(type, right);
    const Parts lefts(type, left);
    const Parts rights(type, right);
    bool equal = lefts.size() == rights.size();
    for (std::size_t index = 0; equal && index < lefts.size(); ++index)
        equal = equal_members(lefts.type(index), lefts[index], rights[index]);
    return equal;
}

bool each_difference(const ValueTree* left, const ValueTree* right, const std::string& path,
                     const DifferenceVisitor& visit) {
    if (left == nullptr || right == nullptr)
        return left == right || (left != nullptr ? left : right)->may_be_absent || visit(path, left, right);
    if (left->text != right->text)
        return visit(path, left, right);
    for (std::size_t index = 0; index < left->children.size(); ++index) {
        const ValueTree& child = left->children[index];
        if (!each_difference(&child, right->child(child.name, index), join_path(path, child.name), visit))
            return false;
    }
    for (std::size_t index = 0; index < right->children.size(); ++index) {
        const ValueTree& child = right->children[index];
        if (left->child(child.name, index) == nullptr &&
            !each_difference(nullptr, &child, join_path(path, child.name), visit))
            return false;
    }
    return true;
}

// A value may be as large as a level's grid, so this descends to the parts that differ, and makes trees only of those.
// A stored form has the names that people know, so it is compared in place of the members behind it. If the forms are
// equal although the members are not, the members are reported after all.
bool each_difference(const Type& type, const void* left, const void* right, const Content& content,
                     const std::string& path, const DifferenceVisitor& visit) {
    if (equal_members(type, left, right))
        return true;
    if (type.stored.type != nullptr) {
        const Value left_form = stored_value(type, left, content, Names::current);
        const Value right_form = stored_value(type, right, content, Names::current);
        if (!equal_members(*type.stored.type, left_form.data(), right_form.data()))
            return each_difference(*type.stored.type, left_form.data(), right_form.data(), content, path, visit);
    }
    const auto report = [&](const std::string& at, const Type& part, const void* first, const void* second) {
        const TreeOptions options{.content = &content, .quote_text = true, .most_elements = most_printed_elements};
        const ValueTree a = first != nullptr ? tree_of(part, first, options) : ValueTree();
        const ValueTree b = second != nullptr ? tree_of(part, second, options) : ValueTree();
        return visit(at, first != nullptr ? &a : nullptr, second != nullptr ? &b : nullptr);
    };
    if (!has_parts(type))
        return report(path, type, left, right);
    const Parts lefts(type, left);
    const Parts rights(type, right);
    bool goes_on = true;
    for (std::size_t index = 0; goes_on && index < std::max(lefts.size(), rights.size()); ++index) {
        const void* first = index < lefts.size() ? lefts[index] : nullptr;
        const void* second = index < rights.size() ? rights[index] : nullptr;
        const Type& part = lefts.type(index);
        if (first == nullptr || second == nullptr)
            goes_on = report(join_path(path, lefts.name(index)), part, first, second);
        else if (!equal_members(part, first, second))
            goes_on = each_difference(part, first, second, content, join_path(path, lefts.name(index)), visit);
    }
    return goes_on;
}

} // namespace detail

std::string to_text(const Type& type, const void* value) {
    return detail::tree_of(type, value, {.quote_text = true, .most_elements = detail::most_printed_elements}).line();
}

std::optional<ValueDifference> first_difference(const Type& type, const void* left, const void* right,
                                                const Content& content) {
    using detail::ValueTree;
    std::optional<ValueDifference> found;
    const auto keep = [&](const std::string& path, const ValueTree* first, const ValueTree* second) {
        found = {path, first != nullptr ? first->line() : "absent", second != nullptr ? second->line() : "absent"};
        return false;
    };
    detail::each_difference(type, left, right, content, {}, keep);
    return found;
}

} // namespace reprise
