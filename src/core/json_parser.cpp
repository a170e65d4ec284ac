#include <algorithm>
#include <set>
#include <utility>

#include <nlohmann/json.hpp>

#include <reprise/core/files.hpp>
#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

#include "core/format.hpp"

namespace reprise {
namespace detail {
namespace {

/// What is wrong with `rest`, whose start is no JSON token.
std::string describe_stray_text(std::string_view rest) {
    const auto starts_with_any = [&](std::initializer_list<std::string_view> starts) {
        return std::any_of(starts.begin(), starts.end(), [&](auto start) { return rest.starts_with(start); });
    };
    if (rest.starts_with("```"))
        return "remove this line, which is Markdown";
    if (rest.starts_with('#'))
        return "a comment starts with //";
    if (starts_with_any({"'", "\xE2\x80\x98", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E"}))
        return "text goes in straight double quotes";
    if (starts_with_any({"\xC2\xA0", "\xE3\x80\x80", "\xE2\x80\x8B", "\xEF\xBB\xBF"}))
        return "this is an invisible character, such as a no-break space; replace it with a plain space";

    constexpr std::size_t longest = 40;
    std::size_t end = std::min({rest.find_first_of(" \t\n,:[]{}\"", 1), rest.size(), longest});
    while (end < rest.size() && character_count(rest.substr(end, 1)) == 0)
        ++end;
    const std::string word = lower_case(rest.substr(0, end));
    const std::string shown = json_quote(rest.substr(0, end));
    if (word == "nan" || word == "inf" || word == "infinity")
        return shown + " is no number that a file can hold";
    if (word == "true" || word == "false" || word == "null")
        return format("write {} in lower case", shown);
    return format("unexpected {}; keys and text go in double quotes", shown);
}

} // namespace

/// Receives nlohmann's SAX events. They carry no position, so a cursor follows them through the text, token by token.
class JsonBuilder {
public:
    JsonBuilder(std::string_view text, std::string_view file) : text_(text) {
        open_.emplace_back().value.file_ = std::make_shared<const std::string>(file);
    }

    Result<Json> build() {
        // nlohmann would take a zero byte for the end of the text.
        if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos)
            stop_at(zero, "this is not JSON: it holds a zero byte");
        else if (trim(text_).empty())
            stop_at(0, "the file is empty");
        else
            nlohmann::json::sax_parse(text_.begin(), text_.end(), this, nlohmann::json::input_format_t::json, true,
                                      true);
        if (!errors_.diagnostics.empty())
            return fail(std::move(errors_));
        return std::move(open_[0].value.items_[0]);
    }

    bool null() { return add_word(Json::Kind::null); }
    bool boolean(bool /*value*/) { return add_word(Json::Kind::boolean); }
    bool number_integer(std::int64_t /*value*/) { return add_word(Json::Kind::number); }
    bool number_unsigned(std::uint64_t /*value*/) { return add_word(Json::Kind::number); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return add_word(Json::Kind::number); }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::Kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool string(const std::string& content) {
        Json value = start_value(Json::Kind::string);
        value.text_ = content;
        pass_string();
        return add(std::move(value));
    }

    bool key(const std::string& name) {
        pass_separators();
        key_ = name;
        key_place_ = place_;
        if (!open_.back().keys.insert(name).second)
            report(format("the key {} is repeated", json_quote(name)));
        pass_string();
        return true;
    }

    bool parse_error(std::size_t read, const std::string& /*token*/, const std::exception& error) {
        const std::size_t before = at_;
        pass_separators();
        const char next = at_ < text_.size() ? text_[at_] : ' ';
        if ((next == ']' || next == '}') && trim(text_.substr(before, at_ - before)).starts_with(','))
            return stop_at(at_, format("invalid JSON: remove the comma before this '{}'", next));
        // Only the cause is kept: the rest is nlohmann's own position and a quotation of unbounded length.
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
        if (cause == "invalid literal")
            return stop_at(at_, "invalid JSON: " + describe_stray_text(text_.substr(at_)));
        const bool inside_string = cause.starts_with("invalid string") && read > 0;
        return stop_at(inside_string ? read - 1 : at_, format("invalid JSON: {}", cause));
    }

private:
    struct Open {
        Json value;
        std::set<std::string> keys;
    };

    void move_to(std::size_t target) {
        for (; at_ < std::min(target, text_.size()); ++at_) {
            if (text_[at_] == '\n')
                place_ = {place_.line + 1, 1};
            else
                place_.column += static_cast<std::uint32_t>(character_count(text_.substr(at_, 1)));
        }
    }

    void pass_separators() {
        while (true) {
            move_to(text_.find_first_not_of(" \t\n,:", at_));
            const std::string_view rest = text_.substr(at_);
            if (rest.starts_with("//"))
                move_to(text_.find('\n', at_));
            else if (rest.starts_with("/*") && rest.find("*/", 2) != std::string_view::npos)
                move_to(at_ + rest.find("*/", 2) + 2);
            else
                return;
        }
    }

    void pass_string() {
        std::size_t end = at_ + 1;
        while (end < text_.size() && text_[end] != '"')
            end += text_[end] == '\\' ? 2 : 1;
        move_to(end + 1);
    }

    Json start_value(Json::Kind kind) {
        pass_separators();
        Json value;
        value.kind_ = kind;
        value.place_ = place_;
        value.key_ = std::exchange(key_, {});
        value.key_place_ = std::exchange(key_place_, {});
        value.file_ = open_[0].value.file_;
        return value;
    }

    bool add(Json value) {
        open_.back().value.items_.push_back(std::move(value));
        return true;
    }

    bool add_word(Json::Kind kind) {
        Json value = start_value(kind);
        const std::size_t start = at_;
        move_to(text_.find_first_not_of(kind == Json::Kind::number ? "+-.0123456789eE" : "aeflnrstu", at_));
        value.text_ = text_.substr(start, at_ - start);
        return add(std::move(value));
    }

    bool open(Json::Kind kind) {
        open_.push_back({start_value(kind), {}});
        if (open_.size() > Json::max_depth + 1)
            return stop_at(at_, format("arrays and objects nest more than {} deep", Json::max_depth));
        move_to(at_ + 1);
        return true;
    }

    bool close() {
        pass_separators();
        move_to(at_ + 1);
        Json value = std::move(open_.back().value);
        open_.pop_back();
        return add(std::move(value));
    }

    void report(std::string message) {
        errors_.diagnostics.push_back({std::move(message), open_[0].value.locate(place_)});
    }

    bool stop_at(std::size_t offset, std::string message) {
        move_to(offset);
        report(std::move(message));
        return false;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    Json::Place place_{1, 1};
    std::string key_;
    Json::Place key_place_;
    /// The arrays and objects not yet closed, after a holder for the root.
    std::vector<Open> open_;
    Error errors_;
};

} // namespace detail

Result<Json> Json::parse(std::string_view text, std::string_view file) {
    const std::string decoded = decode_text(text);
    return detail::JsonBuilder(decoded, file).build();
}

Result<Json> Json::load(std::string_view path) {
    return read_file(path, max_text_size).and_then([&](const std::string& bytes) { return parse(bytes, path); });
}

} // namespace reprise
