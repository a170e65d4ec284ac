#include <map>
#include <numeric>
#include <span>
#include <tuple>

#include "core/internal/changes.hpp"
#include "core/internal/field_path.hpp"
#include "core/internal/format.hpp"
#include "core/internal/plain_value.hpp"
#include "core/internal/reflect.hpp"
#include "core/internal/value_tree.hpp"

// A value as a `StoredValue`, which is a list of paths and texts, and back.
namespace reprise::detail {
namespace {

template <class Named>
const std::string& name_of(const Named& named, Names names) {
    return names == Names::stored ? named.stored_name : named.name;
}

/// Lists each number and text within a value, and the length of each list. Digests cover the result, so fields go in
/// the order of their stored names, which does not change when members are reordered or renamed.
struct Flattener {
    const Content& content;
    Names names;
    std::vector<StoredField> fields;

    void add(const Type& type, const void* value, std::string path) {
        if (type.stored.type != nullptr)
            return add(*type.stored.type, stored_value(type, value, content, names).data(), std::move(path));
        if (const Enumerator* named = type.kind == Kind::enumeration ? enumerator_of(type, value) : nullptr)
            return fields.push_back({std::move(path), name_of(*named, names)});
        if (!has_parts(type))
            return fields.push_back({std::move(path), tree_of(type, value, {}).text});
        const Parts parts(type, value);
        if (type.kind == Kind::list)
            fields.push_back({path, std::to_string(parts.size())});
        for (const std::size_t index : type.fields_by_name)
            add(parts.type(index), parts[index], join_path(path, name_of(type.fields[index], names)));
        for (std::size_t index = 0; type.kind != Kind::structure && index < parts.size(); ++index)
            add(*type.element, parts[index], path + index_step(index));
    }
};

/// Whether `path` is `owner`, or leads into it.
bool is_within(std::string_view path, std::string_view owner) {
    return path.starts_with(owner) &&
           (owner.empty() || path.size() == owner.size() || path[owner.size()] == '.' || path[owner.size()] == '[');
}

/// The indices of a stored value's fields, in the order of their paths.
std::vector<std::size_t> by_path(const StoredValue& stored) {
    std::vector<std::size_t> order(stored.fields.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::tie(stored.fields[a].path, a) < std::tie(stored.fields[b].path, b);
    });
    return order;
}

/// Walks today's type, and looks up each path in what was stored, so a field that was added keeps its default. It notes
/// which stored fields found a place. One that did not is an error only at the end, since a migration may still take
/// it.
class Restorer {
public:
    Restorer(const StoredValue& stored, std::span<const std::size_t> order, const Content& content)
        : stored_(&stored), order_(order), content_(&content), placed_(order.size()), elements_left_(order.size()) {}

    Result<> read(const Type& type, void* value, const std::string& path) {
        REPRISE_TRY(read_as_it_is(type, value, path));
        for (const Migration& migration : type.migrations)
            REPRISE_TRY(migrate(migration, value, path));
        return {};
    }

    [[nodiscard]] Result<> expect_all_placed() const {
        const auto lost =
            std::find_if(order_.begin(), order_.end(), [&](std::size_t index) { return !placed_[index]; });
        if (lost == order_.end())
            return {};
        const auto problem = problems_.find(*lost);
        return named(path_of(*lost),
                     fail(problem != problems_.end() ? problem->second : "it has no place in today's type"));
    }

private:
    [[nodiscard]] const std::string& path_of(std::size_t index) const { return stored_->fields[index].path; }

    /// The fields whose paths start with this text. One that is just this text comes first.
    [[nodiscard]] std::span<const std::size_t> starting_with(std::string_view text) const {
        const auto first = std::partition_point(order_.begin(), order_.end(),
                                                [&](std::size_t index) { return path_of(index) < text; });
        return {first, std::partition_point(first, order_.end(),
                                            [&](std::size_t index) { return path_of(index).starts_with(text); })};
    }

    Result<> read_as_it_is(const Type& type, void* value, const std::string& path) {
        if (type.stored.type != nullptr) {
            Value form = stored_value(type, value, *content_);
            REPRISE_TRY(read(*form.type(), form.data(), path));
            return named(path, type.stored.restore(value, form.data(), *content_));
        }
        if (type.kind == Kind::structure)
            return read_structure(type, value, path);
        if (type.kind == Kind::array) {
            for (std::size_t index = 0; index < type.length; ++index)
                REPRISE_TRY(
                    read(*type.element, offset_by(value, index * type.element->size), path + index_step(index)));
            return {};
        }
        const std::span<const std::size_t> found = starting_with(path);
        if (found.empty() || path_of(found.front()) != path) {
            lacks_some_ = true;
            return {};
        }
        const std::size_t index = found.front();
        const std::string& text = stored_->fields[index].text;
        std::uint32_t length = 0;
        const Result<> parsed =
            type.kind == Kind::list ? from_text(type_of<std::uint32_t>(), &length, text) : parse(type, value, text);
        if (!parsed) {
            problems_.emplace(index, parsed.error().text());
            lacks_some_ = true;
            return {};
        }
        placed_[index] = true;
        return type.kind == Kind::list ? read_list(type, value, path, length) : Result<>();
    }

    static Result<> parse(const Type& type, void* value, const std::string& text) {
        if (type.kind != Kind::enumeration)
            return from_text(type, value, text);
        // A value that has no enumerator is stored as its number.
        if (restore_enumerator(type, value, text) || from_text(*type.element, value, text))
            return {};
        return fail(no_place_in(type, text, [](std::string_view) { return true; }));
    }

    Result<> read_structure(const Type& type, void* value, const std::string& path) {
        for (const Field& field : type.fields)
            REPRISE_TRY(read(*field.type, offset_by(value, field.offset), join_path(path, field.stored_name)));
        const auto is_new = [&](std::string_view name) {
            const std::string own = join_path(path, name);
            const std::span<const std::size_t> found = starting_with(own);
            return std::none_of(found.begin(), found.end(),
                                [&](std::size_t index) { return is_within(path_of(index), own); });
        };
        // Only the first problem is reported, so only the first of this structure is put into words.
        bool has_problem = false;
        for (const std::size_t index : starting_with(path)) {
            const std::string_view whole = path_of(index);
            if (placed_[index] || whole.size() == path.size() || !is_within(whole, path))
                continue;
            const std::string_view rest = whole.substr(path.empty() ? 0 : path.size() + 1);
            const std::string_view name = rest.substr(0, rest.find_first_of(".["));
            if (find_stored(type.fields, name) != nullptr || is_migrated(type, name))
                continue;
            if (was_dropped(type, name))
                placed_[index] = true;
            else if (!std::exchange(has_problem, true))
                problems_.emplace(index, no_place_in(type, name, is_new));
        }
        return {};
    }

    static bool is_migrated(const Type& type, std::string_view name) {
        return std::any_of(type.migrations.begin(), type.migrations.end(),
                           [&](const Migration& one) { return find_stored(one.old->fields, name) != nullptr; });
    }

    Result<> read_list(const Type& type, void* value, const std::string& path, std::uint32_t length) {
        type.list.clear(value);
        for (std::uint32_t index = 0; index < length; ++index) {
            void* element = elements_left_-- != 0 ? type.list.append(value) : nullptr;
            if (element == nullptr)
                return named(path, fail("it has too many elements"));
            REPRISE_TRY(read(*type.element, element, path + index_step(index)));
        }
        return {};
    }

    // As in `Decoder`, a migration runs if all that its old type has was stored, and some of that has found no place.
    Result<> migrate(const Migration& migration, void* value, const std::string& path) {
        Value old(*migration.old);
        Restorer trial(*stored_, order_, *content_);
        if (!trial.read(*migration.old, old.data(), path) || trial.lacks_some_)
            return {};
        bool is_needed = false;
        for (const std::size_t index : starting_with(path)) {
            if (trial.placed_[index] && !placed_[index]) {
                placed_[index] = true;
                is_needed = true;
            }
        }
        return is_needed ? named(path, migration.run(old.data(), value)) : Result<>();
    }

    [[nodiscard]] Result<> named(const std::string& path, const Result<>& result) const {
        return result ? result : fail(format("{}: {}", join_path(stored_->type, path), result.error().text()));
    }

    const StoredValue* stored_;
    std::span<const std::size_t> order_;
    const Content* content_;
    std::vector<bool> placed_;
    std::map<std::size_t, std::string> problems_; ///< Why a stored field found no place.
    std::size_t elements_left_;                   ///< Bounds the lengths of all lists by the size of the file.
    bool lacks_some_ = false;
};

} // namespace

StoredValue store_value(const Type& type, const void* value, const Content& content, Names names) {
    Flattener flattener{content, names};
    flattener.add(type, value, {});
    return {name_of(type, names), std::move(flattener.fields)};
}

Result<> restore_value(const Type& type, void* value, const StoredValue& stored, const Content& content) {
    const std::vector<std::size_t> order = by_path(stored);
    Restorer restorer(stored, order, content);
    REPRISE_TRY(restorer.read(type, value, {}));
    return restorer.expect_all_placed().map([&] { make_canonical(type, value); });
}

} // namespace reprise::detail
