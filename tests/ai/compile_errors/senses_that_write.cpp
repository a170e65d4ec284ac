// error: a controller only reads the world
#include <reprise/ai.hpp>

struct Senses {
#ifdef MISTAKE
    reprise::Write<reprise::Vec2> places;
#else
    reprise::Read<reprise::Vec2> places;
#endif
};
REPRISE_BUNDLE(Senses, places);

reprise::ai::Controllers<Senses> controllers;
