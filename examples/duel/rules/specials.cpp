// The game's own nodes and types, which a move's graph may use beside the standard ones. The graphs themselves are in
// content/specials.
#include "rules/fighter.hpp"

namespace duel {

struct Recover {
    int ticks = 1;
};
REPRISE_FIELDS(Recover, ticks);

Result<> add_special_words(Content& content) {
    script::Library library;
    library.components<Fighter, Body, Attack, Limb, Invulnerable, Projectile>().cues<Effect>();
    library.action("Recover", {.help = "Begins the recovery: the move lasts so many more frames, this one included."},
                   [](script::Node& node, const Recover& recover, const Write<Fighter>& fighters) {
                       Fighter& fighter = fighters[node.entity()];
                       fighter.recovery = static_cast<Tick>(std::max(recover.ticks, 1));
                       fighter.busy = std::max<Tick>(fighter.recovery - 1, fighter.stance == Stance::airborne ? 1 : 0);
                   });
    return library.add_to(content);
}

} // namespace duel
