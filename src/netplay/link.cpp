#include "netplay/link.hpp"

#include <algorithm>

namespace reprise::netplay::detail {

using std::chrono::milliseconds;

// A fragment is sent again after a round trip and a quarter, plus the time that the peer may take to send its next
// packet.
Time Link::resend_before(Time now) const {
    constexpr milliseconds assumed_round_trip(100);
    constexpr milliseconds answer_delay(40);
    return now - round_trip_.value_or(assumed_round_trip) * 5 / 4 - answer_delay;
}

void Link::begin(ByteWriter& out, Time now) {
    out.bytes.clear();
    out.number(is_proven() ? newest_ % timed_packets + 1 : 0);
    out.number(static_cast<std::uint64_t>(std::chrono::round<milliseconds>(now - heard_at_).count()));
    messages.write(out, now, resend_before(now));
    sent_at_[(sent_ + 1) % timed_packets] = now;
}

void Link::seal(std::string_view plain, ByteWriter& packet) {
    packet.bytes.assign(1, static_cast<char>(PacketKind::sealed));
    packet.number(++sent_);
    cipher_.seal(sent_, plain, packet.bytes);
}

// A packet counts as lost once it is too old to be accepted. The counts are scaled down to `horizon`, so that the rate
// follows recent packets.
void Link::advance_to(std::uint64_t number) {
    constexpr double horizon = 512;
    const std::uint64_t gap = number - newest_;
    for (std::uint64_t step = 0; step < std::min(gap, timed_packets); ++step) {
        if (newest_ + step >= replay_window) {
            expected_ += 1;
            lost_ += (seen_ >> (replay_window - 1)) == 0 ? 1 : 0;
        }
        seen_ <<= 1;
    }
    if (expected_ > horizon) {
        lost_ *= horizon / expected_;
        expected_ = horizon;
    }
    newest_ = number;
}

void Link::time_echo(std::uint64_t echo, Time held, Time now) {
    constexpr Time longest = std::chrono::seconds(2);
    // An echo that the peer held for long comes from before an outage, or its entry in `sent_at_` has been reused.
    if (held > longest / 4)
        return;
    const Time sample = std::clamp(now - sent_at_[static_cast<std::size_t>(echo)] - held, Time(), longest);
    constexpr int smoothing = 16;
    round_trip_ = round_trip_ ? *round_trip_ + (sample - *round_trip_) / smoothing : sample;
}

Link::Arrival Link::open(std::string_view packet, Time now, std::string& plain, std::string_view& rest) {
    ByteReader header(packet.substr(1));
    const std::uint64_t number = header.number();
    if (!cipher_.open(number, packet.substr(0, packet.size() - header.rest().size()), header.rest(), plain))
        return Arrival::rejected;
    const bool is_newest = number > newest_;
    if (is_newest) {
        advance_to(number);
        heard_at_ = now;
    } else if (newest_ - number >= replay_window || (seen_ >> (newest_ - number) & 1) != 0) {
        return Arrival::repeated;
    }
    seen_ |= std::uint64_t{1} << (newest_ - number);

    ByteReader in(plain);
    const std::uint64_t echo = in.number_below(timed_packets + 1);
    const milliseconds held(in.number_below(std::uint64_t{1} << 40U));
    messages.read(in);
    if (!in.ok())
        return Arrival::rejected;
    if (echo != 0)
        time_echo(echo - 1, held, now);
    rest = in.rest();
    return is_newest ? Arrival::newest : Arrival::overtaken;
}

} // namespace reprise::netplay::detail
