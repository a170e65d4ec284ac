#include "netplay/exchange.hpp"

#include "ecs/internal/control.hpp"

namespace reprise::netplay::detail {
namespace {

Tick read_tick_near(ByteReader& in, Tick base) {
    const std::int64_t offset = in.signed_number();
    if (offset >= -base && offset <= max_tick - base)
        return static_cast<Tick>(base + offset);
    in.refuse("a tick is out of range");
    return base;
}

// The count of runs is filled in afterwards, so it has to fit the one byte that was left for it.
constexpr int most_runs = 127;

Tick write_runs(ByteWriter& out, const Timeline& timeline, int player, Tick first, Tick end, std::size_t full) {
    const std::size_t count_at = out.bytes.size();
    out.number(0);
    std::string_view previous = timeline.codec.blank(true);
    do {
        const std::string_view frame = timeline.frame(player, first);
        previous = timeline.codec.without_events(previous);
        Tick next = first + 1;
        while (next < end && timeline.frame(player, next) == timeline.codec.without_events(frame))
            ++next;
        timeline.codec.write_run(out, previous, frame, static_cast<std::uint64_t>(next - first - 1));
        previous = frame;
        first = next;
    } while (++out.bytes[count_at] < most_runs && first < end && out.bytes.size() < full);
    return first;
}

} // namespace

void Exchange::begin(std::uint32_t number, const Timeline& timeline, Time now) {
    epoch = number;
    tick = confirmed = agreed = timeline.confirmed();
    compared = agreed - 1;
    known.fill(tick);
    heard_at = now;
    differs = false;
}

// A guest supplies the input of its own slots from `seated_at` on. The host supplies theirs before that, and all
// others.
std::pair<Tick, Tick> Exchange::share(int player, bool of_host) const {
    const Tick border = has(seats, player) ? seated_at : never;
    return of_host ? std::pair{0, border} : std::pair{border, never};
}

// The layout: the epoch; the sender's tick, from which all other ticks are offsets; its confirmed tick; a tick and the
// low 32 bits of its checksum; for each player, the first tick whose input the sender lacks, which is the
// acknowledgement; and then blocks of input. A block is a player, a first tick, and runs of equal frames.
void Exchange::write(ByteWriter& out, const Timeline& timeline, std::size_t budget) {
    const int players = timeline.world.players();
    const Tick base = timeline.tick();
    out.number(epoch);
    out.number(static_cast<std::uint64_t>(base));
    out.signed_number(timeline.confirmed() - base);
    // A tick that both have confirmed, so that the peer can compare at once.
    const Tick common = std::min(confirmed, timeline.confirmed());
    const Tick checked = timeline.has_checksum(common) ? common : timeline.confirmed();
    const auto checksum = static_cast<std::uint32_t>(timeline.checksum(checked));
    out.signed_number(checked - base);
    out.bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
    for (int player = 0; player < players; ++player)
        out.signed_number(timeline.known(player) - base);

    // Each packet starts with another player, so that one with much input cannot use up every budget.
    first_served_ = (first_served_ + 1) % players;
    for (int turn = 0; turn < players; ++turn) {
        const int player = (first_served_ + turn) % players;
        const auto [from, to] = share(player, is_host);
        const Tick end = std::min(to, timeline.known(player));
        Tick first = std::max({from, known[player], timeline.known(player) - Timeline::reach});
        while (first < end && out.bytes.size() < budget) {
            out.number(static_cast<std::uint64_t>(player));
            out.signed_number(first - base);
            first = write_runs(out, timeline, player, first, end, budget);
        }
    }
}

void Exchange::read_frames(ByteReader& in, int player, Tick base, Timeline& timeline) {
    const auto [from, to] = share(player, !is_host);
    const Tick limit = std::min(to, timeline.tick() + Timeline::most_ahead);
    Tick at = read_tick_near(in, base);
    if (at < from || at > timeline.known(player))
        return in.refuse("the input is not the sender's, or leaves a gap");
    frame_ = timeline.codec.blank(true);
    for (std::uint64_t runs = in.number_below(most_runs + 1); runs > 0; --runs) {
        const std::uint64_t repeats = timeline.codec.read_run(in, frame_);
        if (!in.ok() || at >= limit || repeats >= static_cast<std::uint64_t>(limit - at) || (is_host && frame_[0] == 0))
            return in.refuse("the input lies too far ahead, or decides what only the host may");
        if (at == timeline.known(player))
            timeline.add(player, frame_);
        at += static_cast<Tick>(repeats) + 1;
        while (timeline.known(player) < at)
            timeline.add(player, timeline.codec.without_events(frame_));
    }
}

bool Exchange::read(std::string_view bytes, Timeline& timeline, Time now, Statistics& statistics) {
    ByteReader in(bytes);
    if (bytes.empty() || in.number() != epoch)
        return true;
    const int players = timeline.world.players();
    const Tick base = static_cast<Tick>(in.number_below(std::uint64_t{max_tick} + 1));
    const Tick now_confirmed = read_tick_near(in, base);
    const Tick checked = read_tick_near(in, base);
    std::uint32_t checksum = 0;
    in.take(sizeof checksum).copy(reinterpret_cast<char*>(&checksum), sizeof checksum);
    std::array<Tick, max_players> now_known{};
    for (int player = 0; player < players; ++player)
        now_known[player] = read_tick_near(in, base);
    if (!in.ok() || now_confirmed > base || base > timeline.tick() + Timeline::most_ahead)
        return false;

    tick = base;
    heard_at = now;
    confirmed = std::max(confirmed, now_confirmed);
    for (int player = 0; player < players; ++player)
        known[player] = std::max(known[player], now_known[player]);
    compare(checked, checksum, timeline, statistics);
    while (!in.rest().empty()) {
        const auto player = static_cast<int>(in.number_below(static_cast<std::uint64_t>(players)));
        read_frames(in, player, base, timeline);
    }
    return in.ok();
}

void Exchange::compare(Tick at, std::uint32_t checksum, const Timeline& timeline, Statistics& statistics) {
    if (differs || at <= compared || !timeline.has_checksum(at))
        return;
    ++statistics.comparisons;
    compared = at;
    differs = static_cast<std::uint32_t>(timeline.checksum(at)) != checksum;
    if (!differs)
        agreed = at;
}

} // namespace reprise::netplay::detail
