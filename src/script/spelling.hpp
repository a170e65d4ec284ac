#pragma once

#include <map>

#include <reprise/core/json.hpp>

namespace reprise::script::detail {

/// Hashes a graph's files by what they mean. JSON alone cannot tell a variable's name from a description, so the
/// compiler notes here what it has understood: where a name stands that has been renamed, and what is only form.
/// Whatever has no note counts as it is written, which can make a hash change needlessly, but never miss a change.
///
/// Saves hold the results, so they may never change. Notes refer to values by their address within a parsed file.
class Spelling {
public:
    /// Notes that the part `written` of the string's text has the stored name `stored`.
    void rename(const Json& string, std::string_view written, std::string_view stored);
    /// The same for all of its text.
    void rename(const Json& string, std::string_view stored) { rename(string, string.text(), stored); }
    void rename_key(const Json& member, std::string_view stored);

    enum class Form : std::uint8_t {
        as_written,
        declaration, ///< Of a rename or a drop. Neither hash covers it.
        remark,      ///< A description.
        expression,  ///< Its blanks and the spelling of its numbers do not count.
        unordered,   ///< An object, whose keys may be in any order.
    };
    /// Does nothing for null.
    void note(const Json* json, Form form);

    /// Of what decides play in a graph's file.
    [[nodiscard]] std::uint64_t hash(const Json& file) const;
    /// The text by which digests, and files of format 1, hash a graph or a template. It leaves out only comments,
    /// spacing, the editor's layout and renames, and is not JSON.
    [[nodiscard]] std::string version_1_text(const Json& file) const;

private:
    struct Note {
        Form form = Form::as_written;
        std::string key;                                                  ///< Empty unless it was renamed.
        std::map<std::size_t, std::pair<std::size_t, std::string>> parts; ///< By offset: a length and its stored name.
    };

    [[nodiscard]] Form form_of(const Json& json) const;
    [[nodiscard]] std::string_view stored_key(const Json& member) const;
    [[nodiscard]] std::string stored_text(const Json& string) const;
    [[nodiscard]] std::uint64_t hash_value(const Json& json) const;
    [[nodiscard]] std::uint64_t hash_links(const Json& links) const;
    void append_version_1(std::string& text, const Json& json, bool is_root) const;

    std::map<const Json*, Note> notes_;
};

} // namespace reprise::script::detail
