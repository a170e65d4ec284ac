#pragma once

#include <array>
#include <deque>

#include <reprise/netplay/transport.hpp>

#include "core/internal/bytes.hpp"

namespace reprise::netplay::detail {

using namespace reprise::detail;

/// Messages of any size that arrive once and in order, by selective repeat. A message is cut into numbered fragments,
/// of which at most 64 are under way. Every packet says how many fragments its sender has taken, with a bit mask of the
/// later ones that have arrived. A fragment that is in neither is sent again after a while.
class Reliable {
public:
    static constexpr std::size_t fragment_bytes = 1000;

    void send(std::string_view message);
    /// The next whole message. Until it is taken the sender is held back, so memory stays bounded.
    [[nodiscard]] std::optional<std::string> take(std::size_t limit);
    /// Whether a message was over the limit. Nothing more can be taken then.
    [[nodiscard]] bool overflowed() const { return overflowed_; }
    /// How many fragments the other side has yet to take.
    [[nodiscard]] std::size_t backlog() const { return unacknowledged_.size(); }

    /// Whether a fragment has not been sent since `before`.
    [[nodiscard]] bool has_due(Time before) const { return first_due(before) < unacknowledged_.size(); }
    /// Writes the acknowledgements and at most one such fragment.
    void write(ByteWriter& out, Time now, Time before);
    void read(ByteReader& in);

private:
    static constexpr std::size_t window = 64;

    struct Fragment {
        std::string bytes;
        bool last = false;
        bool arrived = false;
        Time sent_at = Time::min();
    };

    [[nodiscard]] std::size_t first_due(Time before) const;

    std::deque<Fragment> unacknowledged_;
    std::uint64_t first_unacknowledged_ = 0;

    std::array<Fragment, window> arrivals_;
    std::uint64_t arrived_ = 0; ///< A bit for each fragment from `next_` on.
    std::uint64_t next_ = 0;
    std::string message_;
    bool overflowed_ = false;
};

} // namespace reprise::netplay::detail
