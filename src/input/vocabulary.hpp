#pragma once

#include <array>
#include <map>
#include <span>

#include <reprise/input/command_file.hpp>

namespace reprise::input::detail {

/// A stick position is its numpad digit less one, for a player who faces right. A set of them has one bit for each.
using Positions = std::uint16_t;
inline constexpr int position_count = 9;
inline constexpr int neutral_position = 4;
inline constexpr Positions all_positions = 0x1FF;
inline constexpr std::array<std::string_view, position_count> position_names{"DB", "D",  "DF", "B", "N",
                                                                             "F",  "UB", "U",  "UF"};
/// The same positions as sides of the screen.
inline constexpr std::array<std::string_view, position_count> absolute_names{
    "down-left", "down", "down-right", "left", "(neutral)", "right", "up-left", "up", "up-right"};
/// In the order of a pad's bits.
inline constexpr std::array<std::string_view, 4> direction_names{"up", "down", "left", "right"};

[[nodiscard]] constexpr int position_of(Pad stick) {
    return neutral_position + (stick.any(keys::right) ? 1 : 0) - (stick.any(keys::left) ? 1 : 0) +
           (stick.any(keys::up) ? 3 : 0) - (stick.any(keys::down) ? 3 : 0);
}

[[nodiscard]] constexpr Pad stick_at(int position) {
    constexpr std::array<Pad, 3> columns{keys::left, keys::none, keys::right};
    constexpr std::array<Pad, 3> rows{keys::down, keys::none, keys::up};
    return columns[position % 3] | rows[position / 3];
}

[[nodiscard]] constexpr Positions mirror(Positions set) {
    // An octal digit is one row of the numpad.
    constexpr unsigned back = 0111;
    constexpr unsigned middle = 0222;
    constexpr unsigned forward = 0444;
    return static_cast<Positions>((set & middle) | ((set & back) << 2U) | ((set & forward) >> 2U));
}

/// The positions whose directions pass `test` against those of the one position in `exact`. Neutral stays as it is.
[[nodiscard]] Positions related_positions(Positions exact, bool (Pad::*test)(Pad) const);

/// The index of `name` in `names`, in any letter case.
[[nodiscard]] std::optional<int> find_name(std::span<const std::string_view> names, std::string_view name);

[[nodiscard]] inline std::optional<int> find_position(std::string_view name) {
    return find_name(position_names, name);
}

/// The key of the pad that `name` stands for, or none.
[[nodiscard]] inline Pad find_direction(std::string_view name) {
    const std::optional<int> bit = find_name(direction_names, name);
    return bit ? Pad{1U << *bit} : keys::none;
}

[[nodiscard]] constexpr bool starts_name(char letter) {
    return (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z') || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

/// The names of a command file's buttons and groups.
class Vocabulary {
public:
    /// Adds to `errors` whatever is wrong with the names. `buttons_location` is where the buttons are listed.
    Vocabulary(const CommandFile& file, Error& errors, const Location& buttons_location = {});

    /// The buttons that `name` stands for, in any letter case.
    [[nodiscard]] std::optional<Pad> find(std::string_view name) const;
    /// All of the file's buttons.
    [[nodiscard]] Pad buttons() const { return buttons_; }
    /// What to add to a message about the unknown `name`.
    [[nodiscard]] std::string hint(std::string_view name) const;

private:
    void add(std::string_view kind, const std::string& name, Pad buttons, const Location& location, Error& errors);

    std::map<std::string, Pad> buttons_by_lower_name_;
    std::vector<std::string> names_;
    Pad buttons_;
};

} // namespace reprise::input::detail
