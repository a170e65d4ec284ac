#include "netplay/diagnosis.hpp"

#include <reprise/core/files.hpp>

#include "core/internal/format.hpp"

namespace reprise::netplay::detail {

message::Checksums list_checksums(const Timeline& timeline, std::uint32_t epoch) {
    message::Checksums list{epoch, timeline.world.oldest_tick()};
    for (Tick tick = list.first; tick <= timeline.confirmed(); ++tick)
        list.values.push_back(timeline.checksum(tick));
    return list;
}

std::optional<message::Dump> find_divergence(const message::Checksums& guest, Timeline& timeline) {
    if (guest.first < 0 || guest.first > timeline.confirmed())
        return {};
    const auto last = static_cast<Tick>(
        std::min<std::int64_t>(std::int64_t{guest.first} + std::ssize(guest.values) - 1, timeline.confirmed()));
    for (Tick tick = std::max(guest.first, timeline.confirmed() - Timeline::reach); tick <= last; ++tick) {
        if (!timeline.has_checksum(tick) || timeline.checksum(tick) == guest.values[tick - guest.first])
            continue;
        const bool exact = tick == timeline.first_tick() || (tick > guest.first && timeline.has_checksum(tick - 1));
        const Tick kept = std::max(tick, timeline.world.oldest_tick());
        return message::Dump{tick, exact, kept, kept <= last ? timeline.save_at(kept) : std::string()};
    }
    return {};
}

Result<> compare_states(const Options& options, std::string_view host, std::string_view guest, Desync& desync) {
    const Result<Loaded> left = load(options.game, host, {options.content});
    const Result<Loaded> right = load(options.game, guest, {options.content});
    if (left && right)
        desync.difference = first_difference(left->world, right->world);
    if (!left || !right || options.dump_folder.empty())
        return {};
    const std::string stem = format("{}/desync-{}-{}", options.dump_folder, left->world.tick(),
                                    to_hex(combine(left->world.digest(), right->world.digest())).substr(0, 8));
    for (const NamedBytes dump : {NamedBytes{"host", host}, NamedBytes{"guest", guest}}) {
        const std::string path = format("{}-{}.save", stem, dump.name);
        REPRISE_TRY(write_file(path, dump.bytes));
        desync.dumps.push_back(path);
    }
    return {};
}

std::string report_of(const Desync& desync) {
    std::string text =
        format("desync between the host and {} at {}{}",
               desync.player < 0 ? "a spectator" : format("player {}", desync.player + 1),
               desync.tick < 0 ? "set-up" : format("tick {}", desync.tick), desync.exact ? "" : " or earlier");
    text += desync.difference ? format("\n{} (the first value is the host's)", desync.difference->text())
                              : "\nthe two states could not be compared";
    for (const std::string& path : desync.dumps)
        text += "\nwrote " + path;
    return text;
}

} // namespace reprise::netplay::detail
