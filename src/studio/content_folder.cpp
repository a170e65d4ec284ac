#include "studio/content_folder.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <reprise/core/text.hpp>

namespace reprise::studio {
namespace {

namespace fs = std::filesystem;
using reprise::detail::is_link;
using reprise::detail::is_within;
using reprise::detail::path_text;
using reprise::detail::real_path;
using reprise::detail::to_path;

/// Replaces the real path in an error with the name within the folder, since the page identifies files by those names.
auto under_name(std::string_view name) {
    return [name](Error error) {
        for (Diagnostic& diagnostic : error.diagnostics)
            diagnostic.location.file = std::string(name);
        return error;
    };
}

bool is_plain_name(std::string_view name) {
    // A backslash or a colon would start another path on Windows.
    const auto is_special = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' || letter == '\\' || letter == ':';
    };
    const std::string parts = "/" + std::string(name) + "/";
    return parts.find("/.") == std::string::npos && parts.find("//") == std::string::npos &&
           std::none_of(name.begin(), name.end(), is_special) && reprise::detail::is_utf8(name);
}

/// Visits each entry that has a plain name, until `visit` returns false. It reports links, but does not follow them.
template <class Visit>
std::error_code walk(const fs::path& root, Visit visit) {
    std::error_code failed;
    fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, failed);
    for (; !failed && entry != fs::recursive_directory_iterator(); entry.increment(failed)) {
        const std::string name = path_text(entry->path().lexically_relative(root));
        if (!is_plain_name(name) || entry->path().filename() == "node_modules") {
            entry.disable_recursion_pending();
            continue;
        }
        const bool linked = is_link(entry->path());
        if (linked)
            entry.disable_recursion_pending();
        if (!visit(*entry, name, linked))
            break;
    }
    return failed;
}

} // namespace

Result<ContentFolder> ContentFolder::open(const std::string& path) {
    std::error_code failed;
    ContentFolder folder;
    folder.root_ = real_path(to_path(path));
    if (!fs::is_directory(folder.root_, failed))
        return fail("there is no such folder", {path});
    return folder;
}

Result<std::string> ContentFolder::resolve(std::string_view name) const {
    const Location where{std::string(name)};
    if (root_.empty())
        return fail("this game has no content folder", where);
    if (!is_plain_name(name))
        return fail("a name must stay inside the content folder, and no part of it may start with a dot", where);
    fs::path path = root_;
    std::error_code failed;
    for (const fs::path& part : to_path(name)) {
        path /= part;
        if (!is_link(path) && !fs::exists(path, failed))
            continue;
        path = real_path(path);
        if (path.empty())
            return fail("a link leads nowhere", where);
        if (!is_within(root_, path))
            return fail("a link leads out of the content folder", where);
    }
    if (const fs::file_status status = fs::status(path, failed); fs::exists(status) && !fs::is_regular_file(status))
        return fail("it is no regular file", where);
    return path_text(path);
}

bool ContentFolder::has(std::string_view name) const {
    const Result<std::string> path = resolve(name);
    std::error_code ignored;
    return path && fs::exists(to_path(*path), ignored);
}

Result<std::string> ContentFolder::read(std::string_view name, std::size_t limit) const {
    return resolve(name)
        .and_then([&](const std::string& path) { return read_file(path, limit); })
        .map_error(under_name(name));
}

Result<> ContentFolder::write(std::string_view name, std::string_view bytes) const {
    const auto write_at = [&](const std::string& path) {
        std::error_code ignored;
        fs::create_directories(to_path(path).parent_path(), ignored);
        return write_file(path, bytes);
    };
    return resolve(name).and_then(write_at).map_error(under_name(name));
}

Result<> ContentFolder::check_links() const {
    Error error;
    // A link can lead into a folder that the walk leaves out, such as node_modules, so linked folders are walked too.
    std::vector<fs::path> folders(root_.empty() ? 0 : 1, root_);
    std::set<fs::path> links;
    const auto check = [&](const fs::directory_entry& entry, const std::string&, bool linked) {
        std::error_code failed;
        if (!linked || !links.insert(entry.path()).second)
            return true;
        const fs::path target = real_path(entry.path());
        if (!target.empty() && !is_within(root_, target))
            error.diagnostics.push_back(
                {"a link leads out of the content folder", {path_text(entry.path().lexically_relative(root_))}});
        else if (fs::is_directory(target, failed))
            folders.push_back(target);
        return true;
    };
    while (!folders.empty()) {
        const fs::path folder = std::move(folders.back());
        folders.pop_back();
        if (const std::error_code failed = walk(folder, check))
            return fail("cannot look for links: " + failed.message(), {path_text(folder)});
    }
    return error.diagnostics.empty() ? Result<>() : fail(std::move(error));
}

std::vector<ContentFolder::File> ContentFolder::list() const {
    constexpr int most_entries = 50'000;
    std::vector<File> found;
    int count = 0;
    std::ignore = walk(root_, [&](const fs::directory_entry& entry, const std::string& name, bool linked) {
        std::error_code ignored;
        if (linked ? has(name) : entry.is_regular_file(ignored))
            found.push_back({name, reprise::detail::file_stamp(entry.path())});
        return ++count < most_entries;
    });
    std::sort(found.begin(), found.end());
    return found;
}

script::Files ContentFolder::files() const {
    return {[folder = *this](const std::string& name) {
        return folder.resolve(name).and_then(read_text).map_error(under_name(name));
    }};
}

} // namespace reprise::studio
