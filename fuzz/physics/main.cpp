// Overwrites numbers in Jolt's snapshot and in the components of a busy world, which is what a crafted save can do.
#include "physics/chaos.hpp"

using namespace physics_chaos;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr Tick start = 60;
    constexpr std::size_t blow_size = 13;
    static World world = played(start, 5);
    for (std::size_t at = 0; at + blow_size <= std::min(size, 4 * blow_size); at += blow_size) {
        Damage damage{.target = static_cast<std::uint8_t>(data[at] % 12 > the_settings ? 1 : data[at] % 12)};
        std::memcpy(&damage.place, data + at + 1, sizeof damage.place);
        std::memcpy(&damage.value, data + at + 5, sizeof damage.value);
        step(world, {.damage = damage});
    }
    step(world, {});
    step(world, {});
    must(world.rewind(start));
    return 0;
}
