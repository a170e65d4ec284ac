#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/core/detail/callback.hpp>
#include <reprise/core/diagnostics.hpp>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Reprise refuses a fast-math build: its results differ between compilers, so games would desync"
#endif
#if (defined(__i386__) && !defined(__SSE2_MATH__)) || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "Reprise refuses x87 floats, which round as no other CPU does: compile with -msse2 -mfpmath=sse or /arch:SSE2"
#endif

namespace reprise {

class Content;
struct Type;

/// What sort of value a `Type` describes. Files store these numbers.
enum class Kind : std::uint8_t {
    boolean,
    signed_integer,
    unsigned_integer,
    floating,
    fixed,
    enumeration,
    text,
    structure,
    array, ///< A fixed number of elements.
    list,  ///< Any container; a map is a list of `key` and `value` structures.
};

/// One member of a described structure.
struct Field {
    std::string name;
    const Type* type = nullptr;
    std::size_t offset = 0;
    std::string stored_name; ///< What files call it: its name before any declared rename.
};

/// One named value of a described enumeration.
struct Enumerator {
    std::string name;
    std::int64_t value = 0;
    std::string stored_name; ///< What files call it: its name before any declared rename.
};

namespace detail {

class CanonicalBytes;

/// Elements that lie side by side. A container has at most two runs; a ring buffer needs the second.
struct Run {
    const void* data = nullptr;
    std::size_t count = 0;
};
using Runs = std::array<Run, 2>;

struct Lifetime {
    Callback<void(void* at)> construct;
    Callback<void(void* at, const void* from)> copy;
    void (*destroy)(void* at) = nullptr; ///< Null if there is nothing to release.
    /// Constructs as `T value;` does, which skips members without an initialiser. Only a C++ structure has it.
    void (*default_initialise)(void* at) = nullptr;
};

struct ListAccess {
    Callback<Runs(const void* list)> runs;
    void (*clear)(void* list) = nullptr;
    Callback<void*(void* list)> append;   ///< A new default element, or null if the list is full.
    bool (*settle)(void* list) = nullptr; ///< Restores the order of keys after appending; false if one repeats.
};

struct StoredForm {
    const Type* type = nullptr;
    void (*store)(const void* value, void* stored, const Content& content) = nullptr;
    Result<> (*restore)(void* value, const void* stored, const Content& content) = nullptr;
    /// Gives the form with today's names in place of stored ones. It is `store` unless the type has a `to_shown`.
    void (*show)(const void* value, void* stored, const Content& content) = nullptr;
    /// Set only for a type that keeps other values as raw bytes, since their padding differs between platforms.
    void (*write_canonical)(const void* value, CanonicalBytes& out) = nullptr;
};

/// Judges a whole value that content gives. Saves are not judged, since they must give back what the game put in.
using Validator = Result<> (*)(const void* value);

/// Fills in a value from what a file holds in the shape of `old`.
struct Migration {
    const Type* old = nullptr;
    Result<> (*run)(const void* old, void* value) = nullptr;
};

/// Which of its names each thing goes by: that in files, or today's.
enum class Names : std::uint8_t { stored, current };

/// Which bytes of a value carry meaning, worked out once so that a checksum need not walk its fields.
struct Layout {
    struct Part {
        std::size_t offset = 0;
        const Type* type = nullptr;
    };
    /// Without a type, bytes that can be hashed as they are. With one, a part that must be made canonical first.
    struct Piece {
        std::size_t offset = 0;
        std::size_t size = 0;
        const Type* type = nullptr;
    };
    std::vector<std::byte> mask; ///< Zero over padding and containers.
    std::vector<Part> floats;
    std::vector<Piece> pieces; ///< Of a structure or an array, in the order of its description.
    /// The size of all its numbers together. Unlike `Type::size`, it is the same on every platform.
    std::size_t unpadded_size = 0;
    bool has_container = false; ///< Whether a part of it is a list or a text.
    bool packed = false;        ///< Its bytes are its `CanonicalBytes` already.
};

} // namespace detail

/// The description of a C++ type, from `type_of`. Saves, hashes and diffs all work from it.
struct Type {
    std::string name;
    std::uint64_t id = 0; ///< `name_id(stored_name)`.
    Kind kind = Kind::structure;
    std::size_t size = 0;
    std::vector<Field> fields;           ///< Of a structure, as declared.
    std::vector<Enumerator> enumerators; ///< Of an enumeration.
    const Type* element = nullptr;       ///< Of an array, a list or text; the integer beneath an enumeration.
    std::size_t length = 0;              ///< Of an array.
    std::int64_t least = INT64_MIN;      ///< Of a `Ranged` integer.
    std::int64_t most = INT64_MAX;       ///< Of a `Ranged` integer.
    std::string stored_name;             ///< What files call it: its name before any declared rename.

    // The rest is no promise to users.
    std::vector<std::size_t> fields_by_name; ///< By stored name.
    std::vector<std::string> dropped;        ///< The stored names of fields or enumerators.
    std::vector<detail::Migration> migrations;
    bool digested = true; ///< False for a part of a stored form that saves hold, but digests leave out.
    detail::Lifetime lifetime;
    detail::ListAccess list;
    detail::StoredForm stored;
    detail::Layout layout;
    detail::Validator validate = nullptr;
};

namespace detail {

/// Fills in whatever follows from the rest of a description.
[[nodiscard]] Type completed(Type type);

/// What `describe` gives, completed, at an address that lasts as long as the program.
[[nodiscard]] const Type& kept(Type (*describe)());

/// The names in a macro's argument list, without the underscore that ends a private member's name.
[[nodiscard]] std::vector<std::string> split_names(std::string_view names);

} // namespace detail
} // namespace reprise
