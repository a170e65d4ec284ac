#pragma once

#include <reprise/core/content.hpp>
#include <reprise/core/json.hpp>

namespace reprise::detail {

/// `fsm::Catalogue`: the types that a game's files and tools may name, by section. Machines use `states`, `guards`,
/// `effects`, `events`, `commands` and `informs`; a game may add sections of its own.
class Catalogue {
public:
    /// One type in one section.
    struct Entry {
        std::string section;
        const Type* type = nullptr;
    };

    /// The union of the catalogues in `content`: the items that are a catalogue, and those that hold one.
    [[nodiscard]] static Catalogue of(const Content& content);
    /// Reads what `to_json` wrote. Its types serve only to check files: no value can be made of them.
    [[nodiscard]] static Result<Catalogue> from_json(const Json& json);
    /// Writes the types as JSON, for tools that run without the game, such as `reprise check`.
    [[nodiscard]] std::string to_json() const;

    /// Adds types. Precondition: the section has no different type of the same name.
    template <class... T>
    Catalogue& add([[maybe_unused]] std::string_view section) {
        (add(section, type_of<T>()), ...);
        return *this;
    }
    Catalogue& add(std::string_view section, const Type& type);
    /// Adds all of `other`, under the same precondition.
    Catalogue& add(const Catalogue& other);

    /// Lets payloads of `type` be saved and printed, without offering it to files and tools in any section.
    void add_unlisted(const Type& type) { unlisted_.push_back(&type); }

    /// For `Content`. A catalogue decides no play, so only peers compare it.
    [[nodiscard]] static ItemFacts item_facts(const Content&) { return {}; }

    /// By section, then by name.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// The type with this `Type::id`, or null.
    [[nodiscard]] const Type* find(std::string_view section, std::uint64_t id) const;
    /// The type with this name. The failure suggests the nearest.
    [[nodiscard]] Result<const Type*> find(std::string_view section, std::string_view name) const;
    /// The type that a JSON string names. Otherwise null, and reported to `object` unless `name` is null.
    [[nodiscard]] const Type* find(std::string_view section, const Json* name, ObjectReader& object) const;

private:
    friend class reprise::Content;

    std::vector<Entry> entries_;
    std::vector<const Type*> unlisted_;
    std::vector<std::shared_ptr<const Type>> parsed_; ///< Owns the types that `from_json` made.
};

/// Reads JSON into the `type` at `value`, reporting every problem to `object`. A structure is an object, whose missing
/// fields stay as they are, or an array of all its fields; an enumerator or a `Ref` into `content` is a name.
/// With a null `value` it only checks, and with null `json` it does nothing. `warnings`, unless it is null, receives
/// the values that can be read but make no sense, such as an inside-out box.
void read_fields(const Type& type, void* value, const Json* json, ObjectReader& object, const Content& content,
                 std::vector<Diagnostic>* warnings = nullptr);

/// For a reader that takes a structure apart itself: if `json` gives all of it as plain numbers, this adds the
/// warnings of `read_fields`.
void validate_literal(const Type& type, const Json& json, std::vector<Diagnostic>& warnings);

} // namespace reprise::detail
