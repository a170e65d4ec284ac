// The timer, knockouts, rounds and matches. After a match the next one begins.
#include "rules/arena.hpp"
#include "rules/game.hpp"

namespace duel {

struct Rounds {
    Arena arena;
    WriteResource<Score> score;
    Setup<Settings> settings;
    Group<Entity, Read<Projectile>> projectiles;

    static constexpr Tick ready_ticks = 60;
    static constexpr Tick pose_ticks = 60;
    static constexpr Tick round_over_ticks = 150;
    static constexpr Tick match_over_ticks = 240;

    /// The first round is open from tick 0.
    void initialize() { score->seconds_left = time_limit(); }

    void run() {
        const Tick elapsed = ++score->elapsed;
        switch (score->phase) {
        case Phase::ready:
            if (elapsed >= ready_ticks)
                begin(Phase::fighting);
            break;
        case Phase::fighting: settings->training ? heal() : referee(); break;
        case Phase::round_over:
        case Phase::match_over:
            if (elapsed >= pose_ticks && score->winner != nobody)
                arena.tell(score->winner, Won{});
            if (elapsed >= (score->phase == Phase::round_over ? round_over_ticks : match_over_ticks))
                next_round();
            break;
        }
    }

    [[nodiscard]] int time_limit() const { return settings->training ? 0 : std::max(settings->round_seconds, 0); }

    void begin(Phase phase) const {
        score->phase = phase;
        score->elapsed = 0;
    }

    void heal() const {
        for (const int player : players)
            if (Fighter& fighter = arena.fighter(player); fighter.status == Status::free && fighter.frame >= 45)
                fighter.health = arena.character(player).health;
    }

    static int leader(int first, int second) { return first > second ? 0 : second > first ? 1 : nobody; }

    void referee() const {
        if (time_limit() > 0 && score->elapsed % ticks_per_second == 0)
            --score->seconds_left;
        const int first = arena.fighter(0).health;
        const int second = arena.fighter(1).health;
        if (first > 0 && second > 0 && (time_limit() == 0 || score->seconds_left > 0))
            return;

        std::array<int, 2>& won = score->rounds_won;
        score->winner = leader(first, second);
        for (const int player : players)
            won[player] += score->winner != opponent_of(player) ? 1 : 0; // A draw counts for both.
        if (std::max(won[0], won[1]) < settings->rounds_to_win)
            return begin(Phase::round_over);

        score->winner = leader(won[0], won[1]);
        ++score->matches_played;
        if (score->winner != nobody)
            ++score->matches_won[score->winner];
        begin(Phase::match_over);
    }

    void next_round() const {
        if (score->phase == Phase::match_over) {
            score->round = 0;
            score->rounds_won = {};
        }
        ++score->round;
        score->winner = nobody;
        score->seconds_left = time_limit();
        begin(Phase::ready);
        for (auto [entity, projectile] : projectiles)
            arena.remove(entity, projectile);
        for (const int player : players) {
            arena.fighter(player) = starting_fighter(player, arena.fighter(player).character, *arena.content);
            arena.body(player) = starting_body(player);
            arena.entities.thaw(arena.entity(player));
            arena.tell(player, RoundStarted{});
        }
    }
};
REPRISE_SYSTEM(Rounds, arena, score, settings, projectiles);

void add_rounds(Schedule& schedule) {
    schedule.add<Rounds>();
}

} // namespace duel
