#include "harness/new_match.hpp"

#include <cstdio>
#include <cstdlib>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "ecs/internal/declarations.hpp"
#include "harness/internal/process.hpp"
#include "harness/trace.hpp"
#include "sim/internal/match_start.hpp"

namespace reprise::harness::detail {
namespace {

bool has_display() {
#if defined(_WIN32) || defined(__APPLE__)
    return true;
#else
    const auto is_set = [](const char* name) { return std::getenv(name) != nullptr && *std::getenv(name) != '\0'; };
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("SDL_VIDEODRIVER");
#endif
}

/// Applies one `--set`. Without a `Program::setup` hook, the type of the set-up is known only from the systems that
/// read it.
Result<> apply_assignment(const Context& context, WorldOptions& options, std::string_view assignment) {
    if (options.setup.type() == nullptr) {
        const Result<Declarations> declared = declarations_of(context.program.game.schedule, options);
        REPRISE_TRY(declared);
        if (declared->setup == nullptr)
            return fail("this game has no set-up");
        options.setup = Value(*declared->setup);
    }
    return assign_field(options.setup, assignment, options.content);
}

} // namespace

bool opens_window(const Context& context) {
    if (!context.program.window || context.arguments.headless)
        return false;
    const bool in_terminal = context.program.draws_in_terminal;
    if (in_terminal ? is_terminal(stdin) && is_terminal(stdout) : has_display())
        return true;
    print_warning(format("there is no {}, so this runs headless", in_terminal ? "terminal" : "display"));
    return false;
}

Result<WorldOptions> new_match_options(const Context& context, const Request& request) {
    const Program& program = context.program;
    WorldOptions options{
        static_cast<int>(request.sources.size()), request.seed, {}, context.files.content, context.files.history};
    if (program.setup) {
        Result<Value> setup = program.setup(request, options.content);
        REPRISE_TRY(setup);
        options.setup = std::move(*setup);
    }
    for (const std::string& assignment : context.arguments.assignments)
        if (const Result<> applied = apply_assignment(context, options, assignment); !applied)
            return fail(format("--set {}: {}", in_quotes(assignment), applied.error().text()));
    if (program.game.check)
        REPRISE_TRY(reprise::detail::create_checked(program.game, options));
    return options;
}

Result<World> new_match_world(const Context& context, const Request& request) {
    return new_match_options(context, request).and_then([&](WorldOptions options) {
        return World::create(context.program.game.schedule, std::move(options));
    });
}

} // namespace reprise::harness::detail
