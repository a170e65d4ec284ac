#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <thread>

#include <gtest/gtest.h>

#include <reprise/core/files.hpp>
#include <reprise/core/text.hpp>

#include "core/internal/file_handle.hpp"
#include "core/internal/paths.hpp"

namespace reprise::files_test {

namespace fs = std::filesystem;

class Files : public ::testing::Test {
protected:
    Files() { fs::create_directory(folder); }
    ~Files() override { fs::remove_all(folder); }

    const std::string folder = ::testing::TempDir() + "reprise-files-" + std::to_string(std::random_device()());
    const std::string path = folder + "/é.bin";
};

TEST_F(Files, BytesComeBackAsWrittenAndNothingElseIsLeft) {
    for (const std::string& bytes : {std::string(40000, '\0') + "\r\n", std::string()}) {
        ASSERT_TRUE(write_file(path, bytes));
        EXPECT_EQ(read_file(path).value(), bytes);
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, ErrorsNameTheFileAndTheCause) {
    EXPECT_EQ(read_file(path).error().text(), path + ": cannot read the file: it does not exist");
    EXPECT_EQ(read_text(folder).error().text(), folder + ": cannot read the file: it is a folder");
    EXPECT_EQ(write_file(folder, "").error().text(), folder + ": cannot write the file: it is a folder");
    EXPECT_EQ(write_file(path + "/x", "").error().text(),
              path + "/x: cannot write the file: its folder does not exist");
    ASSERT_TRUE(write_file(path, "12345"));
    EXPECT_TRUE(read_file(path, 5));
    EXPECT_EQ(read_file(path, 4).error().text(), path + ": cannot read the file: it is over 4 bytes");
}

TEST_F(Files, AReadOnlyFileIsKept) {
    ASSERT_TRUE(write_file(path, "old"));
    fs::permissions(detail::to_path(path), fs::perms::owner_read);
    EXPECT_EQ(write_file(path, "new").error().text(), path + ": cannot write the file: it is read-only");
    fs::permissions(detail::to_path(path), fs::perms::owner_all);
    EXPECT_EQ(read_file(path).value(), "old");
}

TEST_F(Files, TheDraftOfAKilledWriterGoesAndThatOfALivingOneStays) {
    detail::FileHandle living;
    ASSERT_FALSE(living.claim_new(folder + "/.reprise-0.tmp"));
    ASSERT_FALSE(living.write("half"));
    for (const char* abandoned : {"/.reprise-1.tmp", "/.reprise-9.tmp"})
        std::ofstream(folder + abandoned) << "half";
    ASSERT_TRUE(write_file(path, "new"));
    EXPECT_EQ(read_file(folder + "/.reprise-0.tmp").value(), "half");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
}

TEST_F(Files, WritersInOneFolderNeverTakeEachOthersDrafts) {
    const auto write_often = [&](const std::string& name) {
        for (int time = 0; time < 40; ++time) {
            ASSERT_TRUE(write_file(folder + name, name));
            ASSERT_EQ(read_file(folder + name).value(), name);
        }
    };
    std::thread other(write_often, "/a");
    write_often("/b");
    other.join();
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
}

#ifndef _WIN32
TEST_F(Files, ALinkToAFileThatIsNotThereYetIsFollowed) {
    fs::create_symlink("second", folder + "/first");
    fs::create_symlink("real", folder + "/second");
    ASSERT_TRUE(write_file(folder + "/first", "new"));
    EXPECT_EQ(read_file(folder + "/real").value(), "new");
    for (const char* target : {"lost", "no/folder"}) {
        fs::remove(folder + "/lost");
        fs::create_symlink(target, folder + "/lost");
        EXPECT_EQ(write_file(folder + "/lost", "").error().text(),
                  folder + "/lost: cannot write the file: it is a link that leads to no folder");
        EXPECT_TRUE(fs::is_symlink(folder + "/lost"));
    }
}

TEST_F(Files, ReplacingKeepsLinksAndPermissionsAndNeverTouchesTheOldBytes) {
    ASSERT_TRUE(write_file(path, "old"));
    fs::permissions(path, fs::perms::owner_all);
    fs::create_hard_link(path, folder + "/old");
    fs::create_symlink(path, folder + "/link");
    ASSERT_TRUE(write_file(folder + "/link", "new"));
    EXPECT_EQ(read_file(path).value(), "new");
    EXPECT_EQ(read_file(folder + "/old").value(), "old");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
}
#else
TEST_F(Files, AFileThatWindowsWillNotReplaceStaysAndNoDraftDoes) {
    ASSERT_TRUE(write_file(path, "old"));
    std::ifstream reader(detail::to_path(path));
    EXPECT_FALSE(write_file(path, "new"));
    reader.close();
    EXPECT_EQ(read_file(path).value(), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, TwoWritesWithinASecondHaveDifferentStamps) {
    std::set<std::uint64_t> stamps;
    for (const char* text : {"1", "2", "3"}) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        ASSERT_TRUE(write_file(path, text));
        EXPECT_TRUE(stamps.insert(detail::file_stamp(detail::to_path(path))).second);
    }
}
#endif

TEST_F(Files, ANameThatIsNotUtf8IsAnErrorLikeAnyOther) {
    EXPECT_FALSE(read_file(folder + "/Jos\xe9"));
}

} // namespace reprise::files_test
