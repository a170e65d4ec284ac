#include <reprise/state/string.hpp>

namespace reprise {

void String::append(std::string_view text) {
    if (text.empty())
        return;
    // The text may be part of this string, which moves as it grows.
    const std::size_t old_size = size();
    const bool is_own = !std::less<>()(text.data(), data()) && std::less<>()(text.data(), data() + old_size);
    const std::ptrdiff_t own_offset = is_own ? text.data() - data() : 0;
    letters_.resize(old_size + text.size()); // This journals all the new letters.
    std::memcpy(&letters_[old_size], is_own ? data() + own_offset : text.data(), text.size());
}

Type detail::Describe<String>::type() {
    return sequence_type<String, char>(Kind::text);
}

} // namespace reprise
