#include <gtest/gtest.h>

#include <reprise/ecs.hpp>

namespace field_effects_test {
using namespace reprise;
using detail::FieldEffect;

struct Level {
    int value = 0;
    void clear() {}
};
REPRISE_FIELDS(Level, value);

struct Reader {
    Read<Level> levels;
    Cues<Level> cues;
};
REPRISE_BUNDLE(Reader, levels, cues);
struct Thinker {
    Reader reader;
    Random random;
};
REPRISE_BUNDLE(Thinker, reader, random);
struct Shower {
    Thinker thinker;
    Views views;
};
REPRISE_BUNDLE(Shower, thinker, views);

/// It derives from a field that only reads, but asks for the binder that gives everything.
struct Widened : ReadEntities {
    void bind(detail::Binder& binder) { binder.world(); }
};

template <class... Fields>
void expect_effect(FieldEffect effect) {
    const std::vector<FieldEffect> effects{detail::Binder::effect_of<Fields>()...};
    EXPECT_EQ(effects, std::vector(sizeof...(Fields), effect));
}

TEST(FieldEffects, ReadersCuesAndFaultsOnlyRead) {
    expect_effect<Read<Level>, ReadResource<Level>, reprise::Setup<Level>, Immutable<Level>, Scratch<const Level>,
                  ReadEntities, ReadContent, CurrentTick, Players, Input<Level>, Events<Level>, Cues<Level>, Faults,
                  Reader, Group<Entity, Maybe<Read<Level>>, AllOf<Level>, AnyOf<Level>, NoneOf<Level>>>(
        FieldEffect::reads);
}

TEST(FieldEffects, StateThatNobodyElseSeesIsNoWrite) {
    expect_effect<Local<Level>, Random, Receiver<Level>, ParallelLoop, Thinker>(FieldEffect::keeps_local_state);
    EXPECT_FALSE(detail::may_write<Thinker>);
}

TEST(FieldEffects, AllOtherFieldsMayWrite) {
    expect_effect<Write<Level>, WriteResource<Level>, Scratch<Level>, Entities, Emitter<Level>, Views, Shower, Widened,
                  Group<Entity, Write<Level>>, Group<Maybe<Write<Level>>>>(FieldEffect::writes);
    EXPECT_TRUE(detail::may_write<Shower>);
}

} // namespace field_effects_test
