// One description lets a value be printed, stored, and read again by a later version of its type.
#include <cstdio>

#include <reprise/core/changes.hpp>
#include <reprise/core/codec.hpp>
#include <reprise/core/value.hpp>

using namespace reprise;

namespace last_year {
struct Sword {
    int damage = 0;
    bool cursed = false;
};
REPRISE_FIELDS(Sword, damage, cursed);
} // namespace last_year

namespace this_year {
struct Sword {
    Fixed reach = 1.5_fx;
    Fixed power;
};
REPRISE_FIELDS(Sword, reach, power);
REPRISE_CHANGES(Sword, renamed("damage", "power"), dropped("cursed"));
} // namespace this_year

int main() {
    const last_year::Sword old{12, true};
    std::printf("stored: %s\n", to_text(type_of<last_year::Sword>(), &old).c_str());

    const std::string bytes = encode(old);
    for (const std::string& file : {bytes, bytes.substr(0, bytes.size() - 1)}) {
        const Result<this_year::Sword> sword = decode<this_year::Sword>(file);
        if (sword)
            std::printf("opened: %s\n", to_text(type_of<this_year::Sword>(), &*sword).c_str());
        else
            std::printf("refused: %s\n", sword.error().text().c_str());
    }
}
