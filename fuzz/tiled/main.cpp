#include <reprise/space.hpp>

// Reads the bytes as a map. What follows a `|` is every other file that the map asks for. A mover must then get about
// in the stage without ending inside it, unless it says that it is crushed.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace reprise;
    using namespace reprise::space;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const std::size_t bar = text.find('|');
    const Result<Stage> stage = parse_tiled(
        text.substr(0, bar), "fuzz.tmj", {.tags = {"ice"}},
        [&](const std::string& /*path*/) -> Result<std::string> { return std::string(text.substr(bar + 1)); });
    if (!stage) {
        REPRISE_EXPECTS(!stage.error().diagnostics.empty(), "a refusal has a cause");
        return 0;
    }
    if (stage->edges().size() > 200)
        return 0;
    for (const Surface& surface : stage->surfaces(1))
        REPRISE_EXPECTS(surface.from.x <= surface.to.x, "a surface goes from left to right");
    for (const StageObject& object : stage->objects())
        static_cast<void>(object.along(1000));

    const Capsule body{{0, 3}, {0, 6}, 3};
    Mover mover{.position = stage->bounds().center(), .body = body, .step_height = 2, .ledge_reach = 2};
    for (const Vec2 velocity : {Vec2{0, -40}, {25, -1}, {-9, 30}, {-30, -30}}) {
        mover.velocity = velocity;
        move(mover, *stage);
        const Capsule core{body.from, body.to, body.radius - mover_tolerance};
        REPRISE_EXPECTS(mover.crushed || !stage->overlaps(core.moved(mover.position)), "a mover stays outside");
    }
    return 0;
}
