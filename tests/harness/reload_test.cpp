#include <reprise/harness.hpp>

#include <gmock/gmock.h>

#include <reprise/core/files.hpp>
#include <reprise/ecs.hpp>

#include "support/fake_display.hpp"
#include "support/temporary_folder.hpp"

namespace reload_test {
using namespace reprise;

struct Walk {
    Immutable<int> stride;
    Local<int> distance;

    void run() const { *distance += *stride; }
};
REPRISE_SYSTEM(Walk, stride, distance);

struct Walked {
    int distance = 0;
    std::string errors;
};

/// Plays 39 ticks in a window. The stride is the length of a file, which changes to `edit` before the first.
Walked walk(const std::string& edit, bool record) {
    const test_support::TemporaryFolder folder;
    const std::string file = folder / "stride";
    const std::string replay = folder / "walk.replay";
    EXPECT_TRUE(write_file(file, "x"));
    Walked walked;
    harness::Program program{.game = {"walk", Schedule().add<Walk>()}, .content_folder = folder / ""};
    program.load_content = [&](const std::string&) -> Result<Content> {
        const std::string text = read_file(file).value();
        Content content;
        if (text.empty() || !content.add("stride", static_cast<int>(text.size()), text))
            return fail("it is empty", {"stride"});
        return content;
    };
    program.window = [&](harness::Match& match) {
        Result<> done = write_file(file, edit);
        while (done && !match.over())
            done = match.step();
        walked.distance = match.world().local<int>("Walk.distance");
        return done;
    };
    const std::array argv{"walk", "play", "--ticks", "39", "--record", replay.c_str()};
    [[maybe_unused]] const test_support::FakeDisplay display;
    testing::internal::CaptureStderr();
    EXPECT_EQ(harness::run(program, record ? 6 : 4, argv.data()), 0);
    walked.errors = testing::internal::GetCapturedStderr();
    return walked;
}

TEST(LiveReload, GoesOnUnderTheNewContent) {
    const Walked walked = walk("xxx", false);
    EXPECT_EQ(walked.distance, 29 + 10 * 3);
    EXPECT_THAT(walked.errors, testing::HasSubstr(R"("stride" has changed)"));
}

TEST(LiveReload, KeepsTheOldContentAfterAnError) {
    const Walked walked = walk("", false);
    EXPECT_EQ(walked.distance, 39);
    EXPECT_THAT(walked.errors, testing::HasSubstr("stride: it is empty"));
}

TEST(LiveReload, IsRefusedWhileRecording) {
    const Walked walked = walk("xxx", true);
    EXPECT_EQ(walked.distance, 39);
    EXPECT_THAT(walked.errors, testing::HasSubstr("being recorded"));
}

} // namespace reload_test
