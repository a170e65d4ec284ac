#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <memory>
#include <numeric>
#include <set>
#include <utility>

#include <reprise/core/files.hpp>
#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"
#include "core/internal/json_output.hpp"

namespace reprise {
namespace detail {
namespace {

const std::string& no_text() {
    static const std::string empty;
    return empty;
}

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
    const std::string_view token = first_characters(rest.substr(0, rest.find_first_of(" \t\n,:[]{}\"", 1)), longest);
    const std::string word = lower_case(token);
    const std::string quoted = json_quote(token);
    if (word == "nan" || word == "inf" || word == "infinity")
        return quoted + " is no number that a file can hold";
    if (word == "true" || word == "false" || word == "null")
        return format("write {} in lower case", quoted);
    return format("unexpected {}; keys and text go in double quotes", quoted);
}

template <class Receiver>
void send_events(std::string_view text, Receiver& receiver) {
    nlohmann::json::sax_parse(text.begin(), text.end(), &receiver, nlohmann::json::input_format_t::json, true, true);
}

} // namespace

/// All that a file holds. It lasts as long as any copy of one of its values.
struct JsonDocument {
    struct Key {
        std::uint32_t text = 0;
        Json::Place place;
    };

    std::atomic<std::size_t> copies = 0;
    std::string file;
    std::vector<Json> values; ///< The root, and then the items of each array and object side by side.
    std::deque<std::string> texts{""};
    std::deque<Key> keys{Key{}};
};

/// A first pass, which counts the items of each array and object, so that all values can be allocated at once.
struct JsonCounter {
    bool null() { return count(); }
    bool boolean(bool /*value*/) { return count(); }
    bool number_integer(std::int64_t /*value*/) { return count(); }
    bool number_unsigned(std::uint64_t /*value*/) { return count(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return count(); }
    bool string(const std::string& /*content*/) { return count(); }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
    static bool key(const std::string& /*name*/) { return true; }
    static bool parse_error(std::size_t /*read*/, const std::string& /*token*/, const std::exception& /*error*/) {
        return false;
    }
    bool start_object(std::size_t size) { return start_array(size); }
    bool end_object() { return end_array(); }

    bool start_array(std::size_t /*size*/) {
        count();
        open.push_back(sizes.size());
        sizes.push_back(0);
        return open.size() <= Json::max_depth + 1;
    }
    bool end_array() {
        open.pop_back();
        return true;
    }
    bool count() {
        ++sizes[open.back()];
        return true;
    }

    std::deque<std::uint32_t> sizes{0}; ///< In the order of opening, after that of a holder for the root.
    std::vector<std::size_t> open{0};
};

/// Receives nlohmann's SAX events. They carry no position, so a cursor follows them through the text, token by token.
class JsonBuilder {
public:
    JsonBuilder(std::string_view text, std::string_view file) : text_(text) { document_->file = file; }

    Result<Json> build() {
        if (trim(text_).empty()) {
            stop_at(0, "the file is empty");
        } else {
            send_events(text_, counter_);
            document_->values.resize(std::accumulate(counter_.sizes.begin(), counter_.sizes.end(), std::size_t{0}));
            make_room();
            send_events(text_, *this);
        }
        if (!errors_.diagnostics.empty())
            return fail(std::move(errors_));
        return document_.release()->values.front();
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
        add(Json::Kind::string).first_ = keep_text(content);
        pass_string();
        return true;
    }

    bool key(const std::string& name) {
        constexpr std::size_t most_repeats = 100;
        pass_separators();
        key_ = static_cast<std::uint32_t>(document_->keys.size());
        document_->keys.push_back({keep_text(name), place_});
        if (!open_.back().keys.insert(document_->texts[document_->keys.back().text]).second)
            report(format("the key {} is repeated", json_quote(name)));
        pass_string();
        return errors_.diagnostics.size() < most_repeats;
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
        std::uint32_t next_item = 0;
        std::set<std::string_view> keys;
    };

    void move_to(std::size_t target) {
        const std::string_view passed = text_.substr(at_, std::max(target, at_) - at_);
        if (const auto lines = std::count(passed.begin(), passed.end(), '\n'); lines != 0)
            place_ = {place_.line + static_cast<std::uint32_t>(lines), 1};
        place_.column += static_cast<std::uint32_t>(character_count(passed.substr(passed.rfind('\n') + 1)));
        at_ += passed.size();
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

    /// Stores `text` and returns its index. A small hash table of recent texts lets repeated keys and numbers share
    /// one.
    std::uint32_t keep_text(std::string_view text) {
        std::uint32_t& recent = recent_texts_[std::hash<std::string_view>()(text) % recent_texts_.size()];
        if (document_->texts[recent] != text) {
            recent = static_cast<std::uint32_t>(document_->texts.size());
            document_->texts.emplace_back(text);
        }
        return recent;
    }

    /// Reserves room in `values` for the items of the next array or object, and gives their number.
    std::uint32_t make_room() {
        const std::uint32_t size = counter_.sizes.front();
        counter_.sizes.pop_front();
        open_.push_back({std::exchange(used_, used_ + size), {}});
        return size;
    }

    Json& add(Json::Kind kind) {
        pass_separators();
        Json& value = document_->values[open_.back().next_item++];
        value.document_ = document_.get();
        value.kind_ = kind;
        value.place_ = place_;
        value.key_ = std::exchange(key_, 0);
        return value;
    }

    bool add_word(Json::Kind kind) {
        Json& value = add(kind);
        const std::size_t start = at_;
        move_to(text_.find_first_not_of(kind == Json::Kind::number ? "+-.0123456789eE" : "aeflnrstu", at_));
        value.first_ = keep_text(text_.substr(start, at_ - start));
        return true;
    }

    bool open(Json::Kind kind) {
        Json& value = add(kind);
        value.count_ = make_room();
        value.first_ = value.count_ != 0 ? open_.back().next_item : 0;
        if (open_.size() > Json::max_depth + 1)
            return stop_at(at_, format("arrays and objects nest more than {} deep", Json::max_depth));
        move_to(at_ + 1);
        return true;
    }

    bool close() {
        pass_separators();
        move_to(at_ + 1);
        open_.pop_back();
        return true;
    }

    void report(std::string message) {
        errors_.diagnostics.push_back({std::move(message), {document_->file, place_.line, place_.column}});
    }

    bool stop_at(std::size_t offset, std::string message) {
        move_to(offset);
        report(std::move(message));
        return false;
    }

    std::string_view text_;
    std::size_t at_ = 0;
    Json::Place place_{1, 1};
    std::unique_ptr<JsonDocument> document_ = std::make_unique<JsonDocument>();
    JsonCounter counter_;
    std::uint32_t used_ = 0;
    std::uint32_t key_ = 0;
    std::array<std::uint32_t, 4096> recent_texts_{};
    /// The arrays and objects not yet closed, after a holder for the root.
    std::vector<Open> open_;
    Error errors_;
};

} // namespace detail

Json::Json(const Json& other) noexcept
    : document_(other.document_), place_(other.place_), key_(other.key_), first_(other.first_), count_(other.count_),
      kind_(other.kind_), keeps_document_(document_ != nullptr) {
    if (keeps_document_)
        ++document_->copies;
}

Json& Json::operator=(const Json& other) noexcept {
    if (this != &other) {
        // `other` may be an item of this, which keeps it alive.
        const Json kept(other); // NOLINT(performance-unnecessary-copy-initialization)
        std::destroy_at(this);
        std::construct_at(this, kept);
    }
    return *this;
}

Json::~Json() {
    if (keeps_document_ && --document_->copies == 0)
        delete document_;
}

const std::string& Json::text() const {
    return document_ != nullptr && count_ == 0 ? document_->texts[first_] : detail::no_text();
}

const std::string& Json::key() const {
    return document_ != nullptr ? document_->texts[document_->keys[key_].text] : detail::no_text();
}

std::span<const Json> Json::items() const {
    return count_ != 0 ? std::span<const Json>(document_->values).subspan(first_, count_) : std::span<const Json>();
}

const Json* Json::find(std::string_view key) const {
    if (kind_ == Kind::object)
        for (const Json& item : items())
            if (item.key() == key)
                return &item;
    return nullptr;
}

Location Json::key_location() const {
    return locate(document_ != nullptr ? document_->keys[key_].place : Place{});
}

Location Json::locate(Place place) const {
    return {document_ != nullptr ? document_->file : std::string(), place.line, place.column};
}

Result<Json> Json::parse(std::string_view text, std::string_view file) {
    return parse_text(text, file).and_then([&](const std::string& decoded) {
        return detail::JsonBuilder(decoded, file).build();
    });
}

Result<Json> Json::load(std::string_view path) {
    return read_file(path, max_text_size).and_then([&](const std::string& bytes) { return parse(bytes, path); });
}

std::string json_quote(std::string_view text) {
    return detail::json_text(text);
}

std::string detail::canonical_quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\')
            quoted += {'\\', byte};
        else if (byte == '\n')
            quoted += "\\n";
        else if (static_cast<unsigned char>(byte) < ' ' || byte == '\x7F')
            quoted += format("\\u{:04x}", static_cast<int>(byte));
        else
            quoted += byte;
    }
    return quoted + '"';
}

} // namespace reprise
