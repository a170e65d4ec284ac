#include "netplay/udp/datagrams.hpp"

#include <algorithm>

namespace reprise::netplay::detail {

std::optional<std::string_view> Joiner::join(Address from, std::string_view datagram) {
    if (datagram.size() > max_datagram_bytes)
        return {};
    if (!datagram.starts_with(piece_mark))
        return datagram;
    if (datagram.size() <= piece_header_bytes)
        return {};
    const std::size_t index = static_cast<unsigned char>(datagram[3]);
    const std::size_t count = static_cast<unsigned char>(datagram[4]);
    const std::string_view piece = datagram.substr(piece_header_bytes);
    const bool is_last = index + 1 == count;
    if (index >= count || (!is_last && piece.size() != piece_bytes) ||
        (count - 1) * piece_bytes + (is_last ? piece.size() : 1) > max_packet_bytes)
        return {};

    const std::array serial_and_count{datagram[1], datagram[2], datagram[4]};
    const auto found = std::find_if(partials_.begin(), partials_.end(), [&](const Partial& each) {
        return each.missing != 0 && each.from == from && each.serial_and_count == serial_and_count;
    });
    Partial& partial = found != partials_.end() ? *found : partials_[oldest_++ % partials_.size()];
    if (found == partials_.end()) {
        partial.from = from;
        partial.serial_and_count = serial_and_count;
        partial.missing = (1U << count) - 1;
        partial.bytes.resize(count * piece_bytes);
    }
    if ((partial.missing >> index & 1U) == 0)
        return {};
    partial.missing &= ~(1U << index);
    piece.copy(&partial.bytes[index * piece_bytes], piece.size());
    if (is_last)
        partial.bytes.resize(index * piece_bytes + piece.size());
    return partial.missing == 0 ? std::optional<std::string_view>(partial.bytes) : std::nullopt;
}

} // namespace reprise::netplay::detail
