// Every writer, with the disk failing or the process dying at each write, flush and rename in turn. This program's own
// functions of those names take the place of the C library's.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <gmock/gmock.h>

#include <reprise/core/files.hpp>
#include <reprise/core/json.hpp>
#include <reprise/harness.hpp>

#include "support/archery.hpp"
#include "support/temporary_folder.hpp"

namespace write_failure_test {

enum class Mishap : std::uint8_t { fails_once, stays_full, kills };

Mishap mishap = Mishap::fails_once;
int calls_left = -1;
std::string calls;

constexpr int killed = 99;
constexpr int never_struck = 64;

bool strikes(char call) {
    calls += call;
    if (calls_left < 0 || (calls_left > 0 && calls_left-- > 0))
        return false;
    if (mishap == Mishap::kills)
        _exit(killed);
    calls_left = mishap == Mishap::stays_full ? 0 : -1;
    errno = ENOSPC;
    return true;
}

mode_t kind_of(int descriptor) {
    struct stat about {};
    return fstat(descriptor, &about) == 0 ? about.st_mode & S_IFMT : 0;
}

} // namespace write_failure_test

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

// Large writes are cut short, so that a mishap also comes in the middle of one.
ssize_t write(int descriptor, const void* bytes, size_t size) {
    using namespace write_failure_test;
    const bool is_output = descriptor > 2 && kind_of(descriptor) == S_IFREG;
    if (is_output && strikes('w'))
        return -1;
    return syscall(SYS_write, descriptor, bytes, is_output && size > 100 ? size - 20 : size);
}

int fsync(int descriptor) {
    using namespace write_failure_test;
    return strikes(kind_of(descriptor) == S_IFDIR ? 'D' : 'f') ? -1 : 0;
}

int rename(const char* from, const char* to) noexcept {
    return write_failure_test::strikes('r') ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace write_failure_test {
using namespace archery;

struct WriteFailure : testing::Test {
    /// Runs a command in a process of its own, with the mishap at its `call`th call. Gives its exit status.
    int run(std::vector<std::string> words, int call = -1) const {
        if (const pid_t child = fork(); child != 0) {
            int status = 0;
            waitpid(child, &status, 0);
            return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        }
        for (const int stream : {1, 2})
            dup2(open("/dev/null", O_WRONLY), stream);
        words.insert(words.begin(), "archery");
        std::vector<const char*> argv;
        argv.reserve(words.size());
        for (const std::string& word : words)
            argv.push_back(word.c_str());
        harness::Program program{.game = game(), .players = 2};
        program.load_content = [](const std::string&) { return content(); };
        calls.clear();
        calls_left = call;
        const int status = harness::run(program, static_cast<int>(argv.size()), argv.data());
        _exit(status == 0 && call >= std::ssize(calls) ? never_struck : status);
    }

    /// `is_whole` judges a file that is not the old one.
    void expect_old_or_new(const std::vector<std::string>& words, const std::string& old,
                           const std::function<bool(const std::string&)>& is_whole) {
        for (const Mishap each : {Mishap::fails_once, Mishap::stays_full, Mishap::kills}) {
            int call = 0;
            for (int status = 0; status != never_struck; ++call) {
                SCOPED_TRACE(testing::Message() << "mishap " << static_cast<int>(each) << " at call " << call);
                ASSERT_TRUE(write_file(path, old));
                ASSERT_EQ(file_count(), 1) << "a write must clear away what a kill has left";
                mishap = each;
                status = run(words, call);
                ASSERT_THAT(status, testing::AnyOf(never_struck, each == Mishap::kills ? killed : 2));
                const std::string now = read_file(path).value();
                EXPECT_TRUE((now == old && status != never_struck) || (now != old && is_whole(now)));
                EXPECT_TRUE(each == Mishap::kills || file_count() == 1);
            }
            EXPECT_GT(call, 4);
        }
    }

    [[nodiscard]] std::ptrdiff_t file_count() const {
        return std::distance(std::filesystem::directory_iterator(folder / ""), {});
    }

    static bool is_json(const std::string& text) { return Json::parse(text).has_value(); }
    static bool is_replay(const std::string& bytes) {
        Result<Replay> replay = Replay::open(game(), bytes, {content()});
        return replay && !replay->verify().value();
    }

    test_support::TemporaryFolder folder;
    const std::string path = folder / "output";
};

TEST_F(WriteFailure, AFileIsFlushedBeforeItsRenameAndItsFolderAfter) {
    calls.clear();
    ASSERT_TRUE(write_file(path, "bytes"));
    EXPECT_EQ(calls, "wfrD");
}

TEST_F(WriteFailure, OfASave) {
    for (const char* command : {"play", "nettest"})
        expect_old_or_new({command, "--ticks", "5", "--threads", "1", "--save", path}, "RPRSSAVE old",
                          [](const std::string& bytes) { return load(game(), bytes, {content()}).has_value(); });
}

TEST_F(WriteFailure, OfAReplay) {
    for (const char* command : {"play", "synctest", "nettest"})
        expect_old_or_new({command, "--ticks", "70", "--threads", "1", "--record", path}, "RPRSPLAY old", is_replay);
}

TEST_F(WriteFailure, OfAProfileOrACatalogue) {
    expect_old_or_new({"play", "--ticks", "2", "--threads", "1", "--perfetto", path}, "", is_json);
    expect_old_or_new({"catalogue", path}, R"({"catalogue": {}})", is_json);
}

TEST_F(WriteFailure, ARecorderThatGoesOnAfterOneKeepsItsLastDigest) {
    World world = World::create(game().schedule, {.players = 2, .content = content()}).value();
    Recorder recorder = Recorder::start(game(), world, path, {10, 1000}).value();
    mishap = Mishap::fails_once;
    for (Tick tick = 0; tick < 50; ++tick) {
        calls_left = tick == 29 ? 0 : -1;
        world.step();
        EXPECT_EQ(recorder.record(world.blank_input(), world).has_value(), tick < 29 || tick % 10 != 9) << tick;
    }
    EXPECT_THAT(recorder.finish(world).error().text(), testing::HasSubstr("No space left"));
    EXPECT_EQ(Replay::open(game(), read_file(path).value(), {content()}).value().last_tick(), 20);
}

} // namespace write_failure_test
