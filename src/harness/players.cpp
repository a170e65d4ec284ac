#include "harness/players.hpp"

#include <reprise/input/pad.hpp>

#include "core/internal/format.hpp"

namespace reprise::harness::detail {

Result<> check_player_count(const Program& program, const World& world, std::string_view file) {
    const int most = std::max(program.players, program.most_players);
    if (world.players() >= program.players && world.players() <= most)
        return {};
    return fail(format("the {} has {} players, and this game has {}{}", file, world.players(), program.players,
                       most > program.players ? format(" to {}", most) : ""));
}

Result<Players> Players::choose(const Program& program, const Arguments& arguments, bool has_window) {
    Players players;
    players.program_ = &program;
    for (const std::string& who : arguments.players) {
        const bool is_first = players.sources_.empty();
        const Source source = who.empty()     ? (has_window && is_first ? Source::keys : Source::bot)
                              : who == "bot"  ? Source::bot
                              : who == "keys" ? Source::keys
                              : who == "pad"  ? Source::pad
                                              : Source::trace;
        if (!has_window && (source == Source::keys || source == Source::pad))
            return fail(format("--p{} {} needs a window, and this run has none; use bot or a trace file",
                               players.sources_.size() + 1, who));
        players.sources_.push_back(source);
    }
    return players;
}

Result<Players> Players::choose_for(const World& world, const Program& program, Arguments arguments, bool has_window) {
    REPRISE_TRY(check_player_count(program, world, "save"));
    for (int player = world.players(); player < std::ssize(arguments.players); ++player)
        if (!arguments.players[static_cast<std::size_t>(player)].empty())
            return fail(format("--p{}: the save has only {} players", player + 1, world.players()));
    arguments.players.resize(static_cast<std::size_t>(world.players()));
    return choose(program, arguments, has_window);
}

Players Players::recorded(int count) {
    Players players;
    players.sources_.assign(static_cast<std::size_t>(count), Source::trace);
    players.traces_.resize(players.sources_.size());
    return players;
}

void Players::take_over(int player) {
    const auto slot = static_cast<std::size_t>(player);
    REPRISE_EXPECTS(slot < sources_.size() && sources_[slot] != Source::remote, "there is no such local player");
    sources_[slot] = Source::window;
}

Result<> Players::load_traces(const Arguments& arguments, const World& world) {
    const std::vector<std::string> buttons = program_->buttons.empty() ? input::default_buttons() : program_->buttons;
    traces_.resize(sources_.size());
    for (std::size_t player = 0; player < sources_.size(); ++player) {
        if (sources_[player] != Source::trace)
            continue;
        Result<Trace> trace = Trace::load(arguments.players[player], world, buttons);
        REPRISE_TRY(trace);
        traces_[player] = std::move(*trace);
    }
    return {};
}

std::optional<Tick> Players::longest_trace() const {
    std::optional<Tick> longest;
    for (std::size_t player = 0; player < sources_.size(); ++player)
        if (sources_[player] == Source::trace)
            longest = std::max(longest.value_or(0), traces_[player].length());
    return longest;
}

Result<> Players::fill(const World& world, Tick index, TickInput& input) const {
    for (int player = 0; player < world.players(); ++player) {
        const Source source = sources_[static_cast<std::size_t>(player)];
        if (source != Source::bot && source != Source::trace)
            continue;
        if (const Type* held = input.format().held)
            held->lifetime.construct(input.held_data(player));
        input.set_connected(player, true);
        if (source == Source::bot && program_->bot)
            program_->bot(world, player, input);
        REPRISE_TRY(traces_[static_cast<std::size_t>(player)].write(index, player, input));
    }
    return {};
}

} // namespace reprise::harness::detail
