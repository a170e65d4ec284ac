#pragma once

#include <cstring>
#include <optional>
#include <span>

#include <reprise/core/type.hpp>
#include <reprise/state/detail/vectors.hpp>

namespace reprise::detail {

class Store;
struct Page;

/// An array of rows of one size that rewinds with its `Store`. It only moves bytes: its user constructs and destroys
/// the values.
///
/// `write` saves a row in the journal the first time in an epoch, and a bit for each row remembers that. A loop that
/// writes every row (a sweep) calls `write_all`, which saves the whole column with one copy and turns the checks off
/// for the rest of the epoch. The same bits tell the checksum which rows to hash again.
class Column {
public:
    /// What the checksum needs to know of the rows. `seed` comes from names, never from the order of creation.
    struct Hashing {
        const Type* type;
        std::uint64_t seed;
    };

    /// Rows are hashed in blocks of at most this size: one write rehashes little, and a sweep is not all overhead.
    static constexpr std::size_t block_bytes = 128;

    Column(Store& store, std::size_t stride, std::optional<Hashing> hashing);
    Column(const Column&) = delete;
    Column& operator=(const Column&) = delete;
    ~Column();

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] const void* read(std::uint32_t row) const { return data_ + row * stride_; }
    [[nodiscard]] void* write(std::uint32_t row) { return write(row, stride_); }

    template <class T>
    [[nodiscard]] const T* rows() const {
        return reinterpret_cast<const T*>(data_);
    }
    template <class T>
    [[nodiscard]] T& write(std::uint32_t row) {
        return *static_cast<T*>(write(row, sizeof(T)));
    }
    template <class T>
    [[nodiscard]] T* write_all() {
        if (watched_)
            before_sweep();
        return reinterpret_cast<T*>(data_);
    }

    /// Writes rows in a loop that adds none. It is a small value, so the loop can keep it in registers.
    template <class T>
    struct Editor {
        T* rows;
        Column* watcher; ///< Null if no write needs a record.

        [[nodiscard]] T& write(std::uint32_t row) const {
            return watcher != nullptr ? watcher->write<T>(row) : rows[row];
        }
    };
    template <class T>
    [[nodiscard]] Editor<T> edit() {
        return {reinterpret_cast<T*>(data_), watched_ ? this : nullptr};
    }

    /// A new last row, not yet constructed.
    [[nodiscard]] void* push() { return add_row(stride_); }
    template <class T>
    void push(const T& value) {
        ::new (add_row(sizeof(T))) T(value);
    }
    /// Appends copies of `count` rows that lie `step` bytes apart.
    void append(const void* first, std::size_t step, std::size_t count);

    /// Removes the last row, and returns it.
    template <class T>
    T pop() {
        const T last = write<T>(size_ - 1); // Saved now, since a later push overwrites it without saving.
        --size_;
        return last;
    }
    /// Drops the last rows. Precondition: each was written in this epoch.
    void drop(std::size_t count) { size_ -= static_cast<std::uint32_t>(count); }
    /// For each of `rows` in turn: appends it to `to` unless that is null, moves the last row over it, and drops the
    /// last.
    void swap_remove(std::span<const std::uint32_t> rows, Column* to);

private:
    friend class Store;
    friend class Writer;

    static std::uint64_t bit_of(std::uint32_t row) { return std::uint64_t{1} << row % 64; }

    // A typed caller's `stride` is a constant, which turns the copy into a few moves.
    REPRISE_DETAIL_ALWAYS_INLINE void* write(std::uint32_t row, std::size_t stride) {
        std::byte* at = data_ + row * stride;
        if (watched_ && (written_[row / 64] & bit_of(row)) == 0) {
            if (static_cast<std::size_t>(limit_ - cursor_) >= sizeof row + stride)
                journal_row(row, at, stride);
            else
                before_write(row);
        }
        return at;
    }
    void* add_row(std::size_t stride) {
        if (!touched_ || size_ == capacity_)
            before_push(1);
        if (watched_)
            written_[size_ / 64] |= bit_of(size_);
        return data_ + size_++ * stride;
    }
    REPRISE_DETAIL_ALWAYS_INLINE void journal_row(std::uint32_t row, const std::byte* at, std::size_t stride) {
        std::byte* entry = cursor_;
        cursor_ += sizeof row + stride;
        written_[row / 64] |= bit_of(row);
        std::memcpy(entry, &row, sizeof row);
        std::memcpy(entry + sizeof row, at, stride);
    }

    void before_write(std::uint32_t row);
    void before_sweep();
    void before_push(std::size_t count);
    [[nodiscard]] std::byte* add_rows(std::size_t count);
    void touch();
    void grow(std::size_t least);
    void open_page(std::size_t bytes, Page* reused = nullptr);
    void release_undone_sweep();
    void close_page();
    void end_epoch();
    void undo(const Page& page);
    [[nodiscard]] std::uint64_t checksum(CanonicalBytes& canonical);
    void rehash(std::span<const std::uint32_t> blocks, CanonicalBytes& canonical);
    [[nodiscard]] std::uint64_t block_hash(std::size_t block, CanonicalBytes& canonical) const;

    std::byte* data_ = nullptr;
    std::byte* cursor_ = nullptr; ///< The free part of the open journal page.
    std::byte* limit_ = nullptr;
    std::vector<std::uint64_t> written_; ///< A bit per row: written in this epoch.
    bool watched_ = true;                ///< False after `write_all`, until the epoch ends.
    bool touched_ = false;               ///< The store has it on its list for this epoch.
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
    std::size_t stride_;
    Store* store_;
    Page* page_ = nullptr;
    std::uint64_t after_last_page_ = 0;  ///< The journal has no page of this column from this mark on.
    const Page* oldest_sweep_ = nullptr; ///< During a rewind: later pages need no undoing.
    /// The sweep that a rewind undid, while the rows still equal it. The next sweep takes it back without a copy.
    Page* undone_sweep_ = nullptr;

    std::optional<Hashing> hashing_;
    unsigned block_shift_ = 0;      ///< A block has 2^block_shift_ rows.
    std::uint32_t hashed_rows_ = 0; ///< The size at the last checksum.
    bool all_stale_ = true;         ///< Every block must be hashed again, whatever `stale_` says.
    bool listed_stale_ = false;
    std::vector<std::uint64_t> stale_; ///< A bit per row: changed since its block was hashed.
    std::vector<std::uint64_t> block_hashes_;
    std::uint64_t sum_ = 0; ///< Of `block_hashes_`.
};

} // namespace reprise::detail
