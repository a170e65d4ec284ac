#include <array>

#include "support/canvas.hpp"

namespace support {
namespace {

constexpr std::size_t glyph_rows = 7;
constexpr std::size_t glyph_advance = 6;

/// Some characters, and their pictures side by side.
struct Strip {
    std::string_view characters;
    std::array<std::string_view, glyph_rows> rows;
};

// clang-format off
constexpr std::array strips{
    Strip{"ABCDEFGHIJKLMNOPQR", {
        " ###  ####   #### ####  ##### #####  #### #   # #####   ### #   # #     #   # #   #  ###  ####   ###  #### ",
        "#   # #   # #     #   # #     #     #     #   #   #       # #   # #     ## ## ##  # #   # #   # #   # #   #",
        "#   # #   # #     #   # #     #     #     #   #   #       # #  #  #     # # # # # # #   # #   # #   # #   #",
        "##### ####  #     #   # ####  ####  #  ## #####   #       # ###   #     #   # #  ## #   # #   # #   # #### ",
        "#   # #   # #     #   # #     #     #   # #   #   #       # #  #  #     #   # #   # #   # ####  #   # #   #",
        "#   # #   # #     #   # #     #     #   # #   #   #   #   # #   # #     #   # #   # #   # #     #  #  #   #",
        "#   # ####   #### ####  ##### #      #### #   # #####  ###  #   # ##### #   # #   #  ###  #      ## # #   #",
    }},
    Strip{"STUVWXYZ0123456789", {
        " #### ##### #   # #   # #   # #   # #   # #####  ###    #   ####  ####  #   # #####  ###  #####  ###   ### ",
        "#       #   #   # #   # #   # #   # #   #     # #   #  ##       #     # #   # #     #         # #   # #   #",
        "#       #   #   # #   # #   #  # #  #   #    #  #   #   #       #     # #   # #     #         # #   # #   #",
        " ###    #   #   # #   # #   #   #    ###    #   # # #   #    ###   ###  ##### ####  ####     #   ###   ####",
        "    #   #   #   #  # #  # # #  # #    #    #    #   #   #   #         #     #     # #   #   #   #   #     #",
        "    #   #   #   #  # #  ## ## #   #   #   #     #   #   #   #         #     #     # #   #   #   #   #     #",
        "####    #    ###    #   #   # #   #   #   #####  ###   ###  ##### ####      # ####   ###    #    ###   ### ",
    }},
    Strip{".,:;!?-+/()'=%<>_", {
        "                          #   ####                  #    #   #      #         #   #                  ",
        "                          #       #         #       #   #     #     #             #    #   #         ",
        "              #     #     #       #         #      #    #     #         #####    #    #     #        ",
        "                          #     ##   ###  #####   #     #     #                 #    #       #       ",
        "                          #     #           #    #      #     #         #####  #      #     #        ",
        "        #     #     #                       #   #       #     #               #        #   #         ",
        "  #    #           #      #     #               #        #   #                #   #             #####",
    }},
    Strip{"[]*~@&|$", {
        " ###   ###               ###   ##     #     #  ",
        " #       #  # # #       #   # #  #    #    ####",
        " #       #   ###   #    # ### # #     #   # #  ",
        " #       #  ##### # # # # # #  #      #    ### ",
        " #       #   ###     #  # ### # # #   #     # #",
        " #       #  # # #       #     #  #    #   #### ",
        " ###   ###               ####  ## #   #     #  ",
    }},
};
// clang-format on

void draw_glyph(Canvas& canvas, char character, Point at, float dot, Color color) {
    const char capital = character >= 'a' && character <= 'z' ? static_cast<char>(character - 'a' + 'A') : character;
    for (const Strip& strip : strips) {
        const std::size_t index = strip.characters.find(capital);
        for (std::size_t row = 0; row < glyph_rows && index != std::string_view::npos; ++row) {
            const std::string_view dots = strip.rows[row].substr(index * glyph_advance, glyph_advance - 1);
            for (std::size_t start = dots.find('#'); start != std::string_view::npos;) {
                const std::size_t end = std::min(dots.find(' ', start), dots.size());
                canvas.rectangle(at + Point{static_cast<float>(start), static_cast<float>(row)} * dot,
                                 Point{static_cast<float>(end - start), 1} * dot, color);
                start = dots.find('#', end);
            }
        }
    }
}

} // namespace

void Canvas::text(Point at, std::string_view text, float dot, Color color, Align align) {
    const float width = (static_cast<float>(text.size() * glyph_advance) - 1) * dot;
    at.x = std::round(at.x - (align == Align::left ? 0 : align == Align::center ? width / 2 : width));
    at.y = std::round(at.y);
    for (const char character : text) {
        draw_glyph(*this, character, at, dot, color);
        at.x += glyph_advance * dot;
    }
}

} // namespace support
