#include "netplay/reliable.hpp"

#include <algorithm>
#include <utility>

namespace reprise::netplay::detail {
namespace {

// What follows the acknowledgements in a packet.
constexpr std::uint64_t no_fragment = 0;
constexpr std::uint64_t inner_fragment = 1;
constexpr std::uint64_t last_fragment = 2;

} // namespace

void Reliable::send(std::string_view message) {
    for (; message.size() > fragment_bytes; message.remove_prefix(fragment_bytes))
        unacknowledged_.push_back({std::string(message.substr(0, fragment_bytes))});
    unacknowledged_.push_back({std::string(message), true});
}

std::optional<std::string> Reliable::take(std::size_t limit) {
    while ((arrived_ & 1) != 0 && !overflowed_) {
        const Fragment& fragment = arrivals_[next_++ % window];
        arrived_ >>= 1;
        overflowed_ = message_.size() + fragment.bytes.size() > limit;
        message_ += fragment.bytes;
        if (fragment.last && !overflowed_)
            return std::exchange(message_, {});
    }
    return {};
}

std::size_t Reliable::first_due(Time before) const {
    for (std::size_t index = 0; index < std::min(window, unacknowledged_.size()); ++index)
        if (!unacknowledged_[index].arrived && unacknowledged_[index].sent_at < before)
            return index;
    return unacknowledged_.size();
}

void Reliable::write(ByteWriter& out, Time now, Time before) {
    out.number(next_);
    out.number(arrived_);
    const std::size_t index = first_due(before);
    if (index == unacknowledged_.size())
        return out.number(no_fragment);
    Fragment& fragment = unacknowledged_[index];
    fragment.sent_at = now;
    out.number(fragment.last ? last_fragment : inner_fragment);
    out.number(first_unacknowledged_ + index);
    out.text(fragment.bytes);
}

void Reliable::read(ByteReader& in) {
    const std::uint64_t taken = in.number_below(first_unacknowledged_ + unacknowledged_.size() + 1);
    const std::uint64_t held = in.number();
    for (; first_unacknowledged_ < taken; ++first_unacknowledged_)
        unacknowledged_.pop_front();
    if (in.ok() && taken == first_unacknowledged_)
        for (std::size_t index = 0; index < std::min(window, unacknowledged_.size()); ++index)
            unacknowledged_[index].arrived |= (held >> index & 1) != 0;

    const std::uint64_t kind = in.number_below(last_fragment + 1);
    if (kind == no_fragment)
        return;
    const std::uint64_t number = in.number_below(next_ + window);
    const std::string_view bytes = in.take(in.number_below(fragment_bytes + 1));
    if (!in.ok() || number < next_)
        return;
    arrivals_[number % window] = {std::string(bytes), kind == last_fragment};
    arrived_ |= std::uint64_t{1} << (number - next_);
}

} // namespace reprise::netplay::detail
