#include "core/internal/output_file.hpp"

#include "core/internal/format.hpp"
#include "core/internal/paths.hpp"

namespace reprise::detail {
namespace {

namespace fs = std::filesystem;

fs::path draft_path(const fs::path& folder, int number) {
    return folder / format(".reprise-{}.tmp", number);
}

// A writer takes the lowest free number, so the search can stop after a long run of free ones. Listing the folder would
// be slow where it has many files.
void remove_abandoned_drafts(const fs::path& folder) {
    constexpr int longest_gap = 32;
    std::error_code ignored;
    for (int number = 0, gap = 0; gap < longest_gap; ++number) {
        const fs::path path = draft_path(folder, number);
        const bool is_there = fs::is_regular_file(path, ignored);
        gap = is_there ? 0 : gap + 1;
        if (is_there)
            FileHandle::remove_if_unclaimed(path);
    }
}

/// The file that becomes `target`. It is removed unless it is committed.
class Draft {
public:
    Draft() = default;
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code ignored;
        if (!path_.empty())
            fs::remove(path_, ignored);
    }

    Result<> open(std::string_view name) {
        const fs::path given = to_path(name);
        std::error_code error;
        const fs::file_status old = fs::status(given, error);
        if (fs::is_directory(old))
            return file_failure("write", name, "it is a folder");
        if (fs::is_other(old))
            return file_failure("write", name, "it is a pipe or a device, and a recording needs a regular file");
        // A rename asks only the folder's permission, and would take no notice of the file's.
        if (fs::exists(old) && is_read_only(given))
            return file_failure("write", name, "it is read-only");
        target_ = destination(given);
        if (target_.empty())
            return file_failure("write", name,
                                is_link(given) ? "it is a link that leads to no folder" : "its folder does not exist");
        remove_abandoned_drafts(target_.parent_path());
        constexpr int most_writers = 1000;
        error = std::make_error_code(std::errc::file_exists);
        fs::path path;
        for (int number = 0; error == std::errc::file_exists && number < most_writers; ++number)
            error = file.claim_new(path = draft_path(target_.parent_path(), number));
        if (error)
            return file_failure("write", name, error.message());
        path_ = std::move(path);
        if (fs::exists(old))
            fs::permissions(path_, old.permissions(), error);
        return {};
    }

    std::error_code commit() {
        std::error_code error = file.flush();
        if (!error)
            error = rename_over(path_, target_);
        if (error)
            return error;
        path_.clear();
        return flush_folder(target_.parent_path());
    }

    FileHandle file;

private:
    fs::path target_;
    fs::path path_;
};

} // namespace

Failure file_failure(std::string_view verb, std::string_view path, std::string_view cause) {
    return fail(format("cannot {} the file: {}", verb, cause), {std::string(path)});
}

Result<OutputFile> OutputFile::create(std::string_view path, std::string_view beginning) {
    Draft draft;
    REPRISE_TRY(draft.open(path));
    std::error_code error = draft.file.write(beginning);
    if (!error)
        error = draft.commit();
    if (error)
        return file_failure("write", path, error.message());
    return OutputFile(std::string(path), std::move(draft.file));
}

Result<> OutputFile::probe(std::string_view path) {
    return Draft().open(path);
}

Result<> OutputFile::append(std::string_view bytes) {
    if (!error_)
        error_ = file_.write(bytes);
    return outcome();
}

Result<> OutputFile::close(long offset, std::string_view patch) {
    FileHandle file = std::move(file_);
    if (!error_)
        error_ = file.flush();
    if (!error_)
        error_ = file.seek(offset);
    if (!error_)
        error_ = file.write(patch);
    if (!error_)
        error_ = file.flush();
    return outcome();
}

Result<> OutputFile::outcome() const {
    if (error_)
        return file_failure("write", path_, error_.message());
    return {};
}

} // namespace reprise::detail
