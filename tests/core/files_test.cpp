#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <thread>

#include <gtest/gtest.h>

#include <reprise/core/files.hpp>
#include <reprise/core/text.hpp>

#include "core/paths.hpp"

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

#ifndef _WIN32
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
    fs::permissions(detail::to_path(path), fs::perms::owner_read);
    std::ifstream reader(detail::to_path(path));
    EXPECT_FALSE(write_file(path, "new"));
    reader.close();
    fs::permissions(detail::to_path(path), fs::perms::owner_all);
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
