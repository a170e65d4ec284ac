#include <cstring>

#include <reprise/sim/save.hpp>

#include "bout.hpp"
#include "rules/boxes.hpp"
#include "rules/pad_controller.hpp"

namespace duel::test::damage {

using testing::HasSubstr;

/// A fight with a fireball in the air, whose state the test may overwrite as a forged save would.
class Damage : public testing::Test {
public:
    Damage() { bout.play(fireball + ", 16"); }

    template <class T>
    [[nodiscard]] T& first() const {
        const T* found = nullptr;
        bout.world.each<T>([&](Entity, const T& each) { found = found != nullptr ? found : &each; });
        return const_cast<T&>(*found);
    }

    /// The result of loading a save in which `part` has these bytes.
    [[nodiscard]] Result<Loaded> load_with(void* part, const std::vector<std::uint8_t>& bytes) const {
        std::vector<std::uint8_t> before(bytes.size());
        std::memcpy(before.data(), part, bytes.size());
        std::memcpy(part, bytes.data(), bytes.size());
        const std::string saved = save(game, bout.world);
        std::memcpy(part, before.data(), bytes.size());
        return load(game, saved, {own_content()});
    }

    /// Sets each number within a value to zero, and to one that is far too large.
    void damage_each(const Type& type, const void* value) {
        const auto* at = static_cast<const std::byte*>(value);
        for (const Field& field : type.fields)
            damage_each(*field.type, at + field.offset);
        for (std::size_t index = 0; index < type.length; ++index)
            damage_each(*type.element, at + index * type.element->size);
        if (type.kind > Kind::enumeration || type.kind == Kind::boolean)
            return;
        for (const int number : {0, 99}) {
            std::vector<std::uint8_t> bytes(type.size);
            bytes[type.size / 2] = static_cast<std::uint8_t>(number);
            Result<Loaded> loaded = load_with(const_cast<void*>(value), bytes);
            if (loaded)
                play_on(loaded->world);
            ++(loaded ? played : refused);
        }
    }

    static void play_on(World& world) {
        for (int tick = 0; tick < 3; ++tick) {
            for (const int player : {0, 1}) {
                static_cast<void>(boxes_of(world, player));
                static_cast<void>(state_of(world, player));
                static_cast<void>(pad_of(world, player));
            }
            EXPECT_THAT(summary(world), HasSubstr("round"));
            world.step();
        }
    }

    Game game = make_game();
    Bout bout;
    int played = 0;
    int refused = 0;
};

TEST_F(Damage, NoNumberInASaveCrashesTheGame) {
    const auto damage = [&]<class T>(const T& value) { damage_each(type_of<T>(), &value); };
    damage(first<Fighter>());
    damage(first<Projectile>());
    damage(first<Hands>());
    damage(first<PadController>().player);
    damage(bout.world.resource<Roster>());
    damage(bout.world.resource<Score>());
    damage(bout.world.setup<Settings>());
    EXPECT_GT(played, 50);
    EXPECT_GT(refused, 20);
}

TEST_F(Damage, TheRefusalNamesTheCause) {
    EXPECT_THAT(load_with(&first<Projectile>().player, {2, 0, 0, 0}).error().text(),
                HasSubstr("Projectile.player: 2 does not fit int32 from 0 to 1"));
    EXPECT_THAT(load_with(&first<Fighter>().character, std::vector<std::uint8_t>(8)).error().text(),
                HasSubstr("has no character"));
    EXPECT_THAT(load_with(&first<Fighter>().stance, {3}).error().text(), HasSubstr("unknown stance"));
}

} // namespace duel::test::damage
