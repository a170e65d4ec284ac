#include "sim/field_hashes.hpp"

#include "core/internal/changes.hpp"
#include "core/internal/decoder.hpp"
#include "core/internal/encoder.hpp"
#include "core/internal/float_text.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/internal/snapshot.hpp"
#include "sim/internal/world_differ.hpp"

namespace reprise::detail {

/// How the fields of the structure at each node are read. Names decide that, and are compared once, not for each value.
/// It holds for one decoder and one tree.
class FieldSteps {
public:
    using Written = Decoder::Written;

    // A few of the library's stored forms hold a game's fields and variables as lists of names and texts. Each name
    // gets a branch of its own, so that these can be added and dropped like any other field. The type of a state's or a
    // node's data follows from its name, and is empty while it has no fields.
    enum class Reading : std::uint8_t { value, state_data, graph_hash };
    struct Step {
        const Written* type = nullptr;
        FieldTree::Index node = 0;
        Reading reading = Reading::value;
    };

    /// Where the steps for the fields of `written` start.
    std::size_t of(const Written& written, FieldTree::Index node, Decoder& in, FieldTree& tree) {
        if (node >= by_node_.size() || by_node_[node].first != &written)
            add(written, node, in, tree);
        return by_node_[node].second;
    }
    const Step& operator[](std::size_t index) const { return steps_[index]; }

private:
    void add(const Written& written, FieldTree::Index node, Decoder& in, FieldTree& tree) {
        by_node_.resize(tree.size());
        by_node_[node] = {&written, steps_.size()};
        for (const Written::Part& part : written.parts) {
            const Written& type = in.type_of_part(part);
            Reading reading = Reading::value;
            if (written.name.starts_with("reprise.") && part.name == "data" && type.name == "reprise.StoredValue")
                reading = Reading::state_data;
            else if (written.name == "reprise.GraphInstance" && (part.name == "hash" || part.name == "play_hash"))
                reading = Reading::graph_hash;
            steps_.push_back({&type, tree.branch(node, part.name), reading});
        }
        if (std::max<std::size_t>(tree.size(), steps_.size()) > FieldTree::most_nodes)
            in.refuse(format("it has more than {} different fields", FieldTree::most_nodes));
    }

    std::vector<std::pair<const Written*, std::size_t>> by_node_;
    std::vector<Step> steps_;
};

namespace {

using Index = FieldTree::Index;
using Sort = FieldTree::Sort;
using Written = Decoder::Written;

/// One number or text of a snapshot.
struct Leaf {
    Index index = 0;
    Kind kind = Kind::unsigned_integer;
    std::uint64_t bits = 0;
    std::string_view text; ///< Of a text or a named enumerator.
};

/// Where a leaf is: in which entity, and in which element of each list on the way to it.
struct Position {
    Entity owner;
    std::vector<std::size_t> indices;
    std::uint64_t hash = 0; ///< Of both.
};

/// Calls `visit(leaf, position)` for everything in a snapshot but the tick and the order of rows. That order changes
/// when a game adds a component, and matters only if it changes some field as well.
template <class Visit>
class SnapshotWalker {
public:
    SnapshotWalker(Decoder& in, FieldSteps& steps, FieldTree& tree, Visit visit)
        : in_(in), steps_(&steps), tree_(&tree), visit_(std::move(visit)) {}

    Result<> walk() {
        move_to({});
        in_.number();
        for (std::size_t left = in_.count(); left > 0 && in_.ok(); --left) {
            const Index cell = tree_->branch(FieldTree::root, in_.text());
            value(in_.type(), cell);
        }
        const Index entity = tree_->branch(FieldTree::root, entity_facts);
        roster(entity);
        for (std::size_t rows = in_.count(); rows != 0; rows = in_.count())
            table(rows, entity);
        in_.expect_end();
        return in_.result();
    }

private:
    void emit(Index node, Sort sort, Kind kind, std::uint64_t bits, std::string_view text = {}) {
        visit_(Leaf{tree_->leaf(node, sort), kind, bits, text}, position_);
    }
    void emit_count(Index node, Sort sort, std::uint64_t count) { emit(node, sort, Kind::unsigned_integer, count); }

    void move_to(Entity owner) {
        position_.owner = owner;
        position_.hash = owner.bits();
    }

    /// Calls `element(node)` with the position of each of a list's elements, until that returns false.
    template <class Element>
    void list(Index node, const Element& element) {
        const Index elements = tree_->branch(node, FieldTree::elements);
        const std::uint64_t outer = position_.hash;
        std::size_t length = 0;
        for (position_.indices.push_back(0); in_.ok(); position_.indices.back() = ++length) {
            position_.hash = combine(outer, length);
            if (!element(elements))
                break;
        }
        position_.indices.pop_back();
        position_.hash = outer;
        emit_count(node, Sort::length, length);
    }

    // The roster knows entities by index alone.
    void roster(Index entity) {
        const Index clock = tree_->branch(entity, "clock");
        const std::array readings{tree_->branch(clock, "origin"), tree_->branch(clock, "frozen_from"),
                                  tree_->branch(clock, "frozen_until")};
        const Index children = tree_->branch(entity, "children");
        const std::size_t indices = in_.count();
        for (std::uint32_t index = 0; index < indices && in_.ok(); ++index) {
            move_to({index, 0});
            for (const Index reading : readings)
                emit_count(reading, Sort::number, in_.number());
            list(children, [&](Index child) {
                const std::uint64_t number = in_.number();
                if (number != 0)
                    emit_count(child, Sort::number, number - 1);
                return number != 0;
            });
        }
        move_to({});
        std::size_t left = in_.count();
        list(tree_->branch(tree_->branch(FieldTree::root, world_facts), "free_handles"), [&](Index handle) {
            if (left-- == 0)
                return false;
            for (const std::string_view part : {"index", "generation"})
                emit_count(tree_->branch(handle, part), Sort::number, in_.number());
            return true;
        });
    }

    void table(std::size_t rows, Index entity) {
        std::vector<Entity> entities;
        while (entities.size() < rows && in_.ok()) {
            const auto index = static_cast<std::uint32_t>(in_.number());
            move_to(entities.emplace_back(Entity{index, static_cast<std::uint32_t>(in_.number())}));
            emit(entity, Sort::presence, Kind::boolean, 1);
        }
        std::vector<std::pair<Index, std::uint64_t>> slots;
        for (std::size_t left = in_.count(); left > 0 && in_.ok(); --left) {
            const Index component = tree_->branch(FieldTree::root, in_.text());
            slots.emplace_back(component, in_.number_below(2));
        }
        for (const auto& [component, enabled] : slots) {
            const Written& written = in_.type();
            for (std::size_t row = 0; row < entities.size() && in_.ok(); ++row) {
                move_to(entities[row]);
                emit(component, Sort::presence, Kind::boolean, enabled);
                value(written, component);
            }
        }
    }

    void value(const Written& written, Index node) {
        switch (written.kind) {
        case Kind::floating: return emit(node, Sort::floating, written.kind, in_.word());
        case Kind::text: return emit(node, Sort::text, written.kind, 0, in_.text());
        case Kind::signed_integer:
        case Kind::fixed:
            return emit(node, Sort::number, written.kind, static_cast<std::uint64_t>(in_.signed_number()));
        case Kind::enumeration:
            if (const auto index = static_cast<std::size_t>(in_.number_below(written.parts.size() + 1)); index != 0)
                return emit(node, Sort::enumerator, Kind::text, 0, written.parts[index - 1].name);
            return emit(node, Sort::enumerator, Kind::signed_integer, static_cast<std::uint64_t>(in_.signed_number()));
        case Kind::structure: return structure(written, node);
        case Kind::array:
        case Kind::list: return elements(in_.type_of_part(written.parts[0]), node);
        default: return emit(node, Sort::number, written.kind, in_.number());
        }
    }

    void elements(const Written& element, Index node) {
        std::size_t left = in_.count();
        if (element.name == "reprise.GraphVariable") {
            for (; left > 0 && in_.ok(); --left)
                named_text(element, node, Sort::variable);
            return;
        }
        list(node, [&](Index each) {
            if (left-- == 0)
                return false;
            value(element, each);
            return true;
        });
    }

    void structure(const Written& written, Index node) {
        if (written.parts.empty())
            in_.number();
        if (written.name == "reprise.StoredValue")
            return stored_value(written, node, true);
        const std::size_t first = steps_->of(written, node, in_, *tree_);
        for (std::size_t index = 0; index < written.parts.size() && in_.ok(); ++index) {
            const FieldSteps::Step step = (*steps_)[first + index];
            switch (step.reading) {
            case FieldSteps::Reading::value: value(*step.type, step.node); break;
            case FieldSteps::Reading::state_data: stored_value(*step.type, step.node, false); break;
            case FieldSteps::Reading::graph_hash: in_.skip(*step.type); emit_count(node, Sort::graph_hash, 0);
            }
        }
    }

    void stored_value(const Written& written, Index node, bool type_counts) {
        if (written.parts.size() != 2 || in_.type_of_part(written.parts[1]).kind != Kind::list)
            return in_.refuse("a stored value has an unknown shape");
        const std::string_view type = in_.text();
        if (type_counts)
            emit(node, Sort::text, Kind::text, 0, type);
        const Written& field = in_.type_of_part(in_.type_of_part(written.parts[1]).parts[0]);
        for (std::size_t left = in_.count(); left > 0 && in_.ok(); --left)
            named_text(field, tree_->branch(node, type), Sort::text);
    }

    /// Reads a structure whose first field is a name, and whose last is a text.
    void named_text(const Written& written, Index node, Sort sort) {
        const Index named = tree_->branch(node, in_.text());
        for (std::size_t index = 1; index + 1 < written.parts.size() && in_.ok(); ++index)
            in_.skip(in_.type_of_part(written.parts[index]));
        emit(named, sort, Kind::text, 0, in_.text());
    }

    Decoder& in_;
    FieldSteps* steps_;
    FieldTree* tree_;
    Visit visit_;
    Position position_;
};

/// An integer that a `Fixed` can hold has the hash of that `Fixed`, since a field may change from one to the other.
std::uint64_t hash_of(const Leaf& leaf) {
    if (leaf.kind == Kind::text)
        return hash_bytes(leaf.text);
    if (leaf.kind == Kind::fixed || leaf.kind == Kind::floating)
        return leaf.bits;
    const auto whole = static_cast<std::int64_t>(leaf.bits);
    return whole >= INT32_MIN && whole <= INT32_MAX ? leaf.bits << 32 : scramble(leaf.bits);
}

std::string text_of(const Leaf& leaf, Sort sort, const Type* today) {
    if (sort == Sort::presence)
        return leaf.bits != 0 ? "present" : "disabled";
    if (sort == Sort::length)
        return format("length {}", leaf.bits);
    const Enumerator* enumerator = today != nullptr ? find_stored(today->enumerators, leaf.text) : nullptr;
    switch (leaf.kind) {
    case Kind::text: return enumerator != nullptr ? enumerator->name : in_quotes(leaf.text);
    case Kind::boolean: return leaf.bits != 0 ? "true" : "false";
    case Kind::signed_integer: return std::to_string(static_cast<std::int64_t>(leaf.bits));
    case Kind::fixed: return to_string(Fixed::from_raw(static_cast<std::int64_t>(leaf.bits)));
    case Kind::floating: return float_text(std::bit_cast<double>(leaf.bits));
    default: return std::to_string(leaf.bits);
    }
}

/// A node's path in today's names, as far as the game still has them.
struct CurrentPath {
    CurrentPath(const FieldTree& tree, Index node, const World& world, std::span<const std::size_t> indices = {}) {
        std::vector<std::string_view> steps;
        for (; node != FieldTree::root; node = tree[node].parent)
            if (tree[node].sort == Sort::branch)
                steps.insert(steps.begin(), tree[node].name);
        if (steps.empty())
            return;
        const std::optional<NamedValue> value = find_stored_value(world, steps.front());
        owner = value ? value->name : steps.front();
        enter(value ? value->type : nullptr);
        for (const std::string_view step : std::span(steps).subspan(1)) {
            const Field* known = type != nullptr ? find_stored(type->fields, step) : nullptr;
            const bool is_element = step == FieldTree::elements;
            enter(known != nullptr ? known->type : is_element && type != nullptr ? type->element : nullptr);
            if (is_element && !indices.empty()) {
                field += index_step(indices.front());
                indices = indices.subspan(1);
            } else {
                field = join_path(field, known != nullptr ? known->name : step);
            }
        }
    }

    void enter(const Type* part) {
        is_digested = is_digested && (part == nullptr || part->digested);
        type = part != nullptr ? &stored_type(*part) : nullptr;
    }

    std::string owner;
    std::string field;
    const Type* type = nullptr;
    bool is_digested = true;
};

// A field's hash is a sum, so the order of tables and rows does not matter. Its lowest bit says that it has values.
Result<FieldHashes> hash_values(Decoder& in, FieldSteps& steps, FieldTree& tree) {
    FieldHashes hashes(tree.size());
    const auto add = [&](const Leaf& leaf, const Position& position) {
        if (leaf.index >= hashes.size())
            hashes.resize(tree.size());
        hashes[leaf.index] = (hashes[leaf.index] + (combine(position.hash, hash_of(leaf)) << 1)) | 1;
    };
    REPRISE_TRY(SnapshotWalker(in, steps, tree, add).walk());
    return hashes;
}

} // namespace

Index FieldTree::branch(Index parent, std::string_view name) {
    if (const auto found = nodes_[parent].branches.find(name); found != nodes_[parent].branches.end())
        return found->second;
    nodes_[parent].branches.emplace(name, size());
    nodes_.push_back({parent, Sort::branch, nodes_[parent].depth + 1, std::string(name)});
    return size() - 1;
}

Index FieldTree::add_leaf(Index parent, Sort sort) {
    nodes_[parent].leaves[static_cast<std::size_t>(sort)] = size();
    nodes_.push_back({parent, sort, nodes_[parent].depth + 1});
    return size() - 1;
}

std::vector<Index> FieldTree::presence_leaves(const World& world) {
    std::vector<Index> leaves{leaf(branch(root, entity_facts), Sort::presence)};
    for (const Type* component : WorldReader(world).component_types())
        leaves.push_back(leaf(branch(root, component->stored_name), Sort::presence));
    return leaves;
}

Result<FieldHashes> hash_fields(std::string_view snapshot, FieldTree& tree) {
    const Content none;
    Decoder in(snapshot, none);
    FieldSteps steps;
    return hash_values(in, steps, tree);
}

// Writing and reading the schema of a small world costs more than its values do, so both are done only when it grows.
struct WorldHasher::Kept {
    Content none;
    Encoder encoder{none, true};
    std::string first_snapshot; ///< With the present schema. The decoder's names point into it.
    std::optional<Decoder> decoder;
    FieldSteps steps;
};

WorldHasher::WorldHasher() : kept_(std::make_unique<Kept>()) {}
WorldHasher::WorldHasher(WorldHasher&& other) noexcept = default;
WorldHasher& WorldHasher::operator=(WorldHasher&& other) noexcept = default;
WorldHasher::~WorldHasher() = default;

Result<FieldHashes> WorldHasher::hash(const World& world, FieldTree& tree) {
    Encoder& encoder = kept_->encoder;
    const std::size_t entries = encoder.schema_entries();
    encoder.restart(world.content());
    write_state(world, encoder);
    if (!kept_->decoder || encoder.schema_entries() != entries) {
        kept_->first_snapshot = encoder.finish();
        kept_->decoder.emplace(kept_->first_snapshot, kept_->none);
        kept_->steps = {};
    }
    kept_->decoder->continue_at(encoder.bytes);
    return hash_values(*kept_->decoder, kept_->steps, tree);
}

std::string WorldHasher::snapshot() const {
    return kept_->encoder.finish();
}

std::size_t WorldHasher::size() const {
    return kept_->encoder.bytes.size();
}

std::string field_name(const FieldTree& tree, Index node, const World& world) {
    const CurrentPath path(tree, node, world);
    return join_path(path.owner, path.field);
}

bool is_digested(const FieldTree& tree, Index node, const World& world) {
    return CurrentPath(tree, node, world).is_digested;
}

std::optional<Difference> leaf_difference(std::string_view left, std::string_view right, FieldTree& tree, Index leaf,
                                          const World& world) {
    using Address = std::tuple<std::uint32_t, std::uint32_t, std::vector<std::size_t>>;
    std::map<Address, std::array<std::optional<Leaf>, 2>> values;
    for (const std::size_t side : {0U, 1U}) {
        const auto keep = [&](const Leaf& found, const Position& position) {
            if (found.index == leaf)
                values[{position.owner.index, position.owner.generation, position.indices}][side] = found;
        };
        Decoder in(side == 0 ? left : right, world.content());
        FieldSteps steps;
        static_cast<void>(SnapshotWalker(in, steps, tree, keep).walk());
    }
    for (const auto& [place, sides] : values) {
        if (sides[0] && sides[1] && hash_of(*sides[0]) == hash_of(*sides[1]))
            continue;
        const CurrentPath path(tree, leaf, world, std::get<2>(place));
        const auto text = [&](const std::optional<Leaf>& side) {
            return side ? text_of(*side, tree[leaf].sort, path.type) : "absent";
        };
        Entity owner{std::get<0>(place), std::get<1>(place)};
        if (path.owner == entity_facts && owner.generation == 0)
            owner = WorldReader(world).at(owner.index);
        return Difference{world.tick() - 1, {}, owner, path.owner, path.field, text(sides[0]), text(sides[1])};
    }
    return {};
}

} // namespace reprise::detail
