#include "harness/new_match.hpp"

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "core/format.hpp"
#include "core/paths.hpp"
#include "core/reflect.hpp"
#include "ecs/world_core.hpp"
#include "harness/process.hpp"
#include "sim/game_check.hpp"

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

bool has_terminal() {
    return is_terminal(stdin) && is_terminal(stdout);
}

Result<> apply_assignment(const Context& context, WorldOptions& options, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        return fail("it is no FIELD=VALUE");
    if (options.setup.type() == nullptr) {
        const auto bound = WorldCore::make(std::make_shared<const Schedule>(context.program.game.schedule), options);
        if (!bound)
            return fail(bound.error());
        const Cell* cell = (*bound)->find_cell(WorldCore::setup_cell);
        if (cell == nullptr)
            return fail("this game has no set-up");
        options.setup = Value(*cell->type);
    }
    return field_from_text(*options.setup.type(), options.setup.data(), assignment.substr(0, equals),
                           assignment.substr(equals + 1));
}

} // namespace

bool opens_window(const Context& context) {
    if (!context.program.window || context.arguments.headless)
        return false;
    const bool in_terminal = context.program.draws_in_terminal;
    if (in_terminal ? has_terminal() : has_display())
        return true;
    const std::string cause = format("there is no {}, so this runs headless", in_terminal ? "terminal" : "display");
    print_diagnostics(std::array{Diagnostic{cause, {}, Severity::warning}});
    return false;
}

Result<WorldOptions> new_match_options(const Context& context, const Request& request) {
    const Program& program = context.program;
    WorldOptions options{
        static_cast<int>(request.sources.size()), request.seed, {}, context.files.content, context.files.history};
    if (program.setup) {
        Result<Value> setup = program.setup(request, options.content);
        if (!setup)
            return fail(std::move(setup.error()));
        options.setup = std::move(*setup);
    }
    for (const std::string& assignment : context.arguments.assignments)
        if (const Result<> applied = apply_assignment(context, options, assignment); !applied)
            return fail(format("--set {}: {}", in_quotes(assignment), applied.error().text()));
    if (program.game.check)
        REPRISE_TRY(reprise::detail::create_checked(program.game, options));
    return options;
}

Result<> check_outputs(const Arguments& arguments) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const auto resolved = [&](const std::string& path) {
        return fs::weakly_canonical(fs::absolute(to_path(path), ignored), ignored);
    };
    for (const std::string* other : {&arguments.save, &arguments.load})
        if (!arguments.record.empty() && !other->empty() && resolved(arguments.record) == resolved(*other))
            return fail("the replay would take the place of the save; give them different names", {arguments.record});
    for (const std::string* other : {&arguments.save, &arguments.load, &arguments.record, &arguments.first_file})
        if (!arguments.perfetto.empty() && !other->empty() && resolved(arguments.perfetto) == resolved(*other))
            return fail("the profile would take the place of a save or a replay; give it another name", {*other});
    for (const std::string& who : arguments.players)
        for (const std::string* output : {&arguments.save, &arguments.record, &arguments.perfetto})
            if (!output->empty() && fs::is_regular_file(resolved(who), ignored) && resolved(who) == resolved(*output))
                return fail("this would take the place of a player's trace; give it another name", {*output});
    for (const std::string* output : {&arguments.save, &arguments.perfetto}) {
        if (!output->empty() && !fs::is_directory(resolved(*output).parent_path(), ignored))
            return fail("cannot write the file: its folder does not exist", {*output});
        if (!output->empty() && fs::is_directory(resolved(*output), ignored))
            return fail("cannot write the file: it is a folder", {*output});
    }
    return {};
}

} // namespace reprise::harness::detail
