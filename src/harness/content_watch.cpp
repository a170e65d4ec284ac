#include "harness/content_watch.hpp"

#include "core/paths.hpp"

namespace reprise::harness::detail {
namespace {

/// A hash of the names, sizes and times of a folder's files. It is a sum, so the order of the listing does not matter.
std::uint64_t folder_stamp(const std::string& folder) {
    namespace fs = std::filesystem;
    using reprise::detail::combine;
    using reprise::detail::to_path;
    constexpr int most_files = 10'000;
    std::uint64_t stamp = 0;
    std::error_code failed;
    fs::recursive_directory_iterator file(to_path(folder), fs::directory_options::skip_permission_denied, failed);
    for (int count = 0; !failed && file != fs::recursive_directory_iterator() && count < most_files; ++count) {
        stamp += combine(fs::hash_value(file->path()), reprise::detail::file_stamp(file->path()));
        file.increment(failed);
    }
    return stamp;
}

} // namespace

ContentWatch::ContentWatch(const Context& context)
    : context_(&context), stamp_(folder_stamp(context.arguments.content)) {}

void ContentWatch::poll(World& world, bool recording) {
    constexpr unsigned interval = 30;
    if (++steps_ % interval != 0 || !context_->program.load_content)
        return;
    const std::uint64_t stamp = folder_stamp(context_->arguments.content);
    if (std::exchange(stamp_, stamp) == stamp)
        return;
    if (Result<> reloaded = reload(world, recording); !reloaded) {
        reloaded.error().diagnostics.push_back({"the content was not reloaded", {}, Severity::warning});
        print_diagnostics(reloaded.error().diagnostics);
    }
}

// Saving the world and loading it with the new content lets the usual migration carry the state over by name.
Result<> ContentWatch::reload(World& world, bool recording) const {
    const Program& program = context_->program;
    const Result<Content> content = program.load_content(context_->arguments.content);
    REPRISE_TRY(content);
    if (content->hash() == world.content().hash())
        return {};
    if (recording)
        return fail("a replay holds one version of the content, and one is being recorded");
    return load(program.game, save(program.game, world), {*content, 0, true}).map([&](const Loaded& loaded) {
        world.restore(loaded.world);
        print_diagnostics(loaded.warnings, "reloaded");
    });
}

} // namespace reprise::harness::detail
