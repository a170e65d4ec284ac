#include "actor/same_stream.hpp"
#include "ai/rig.hpp"

namespace reprise::ai_same_stream_test {

using namespace ai_rig;
using jumper::Hurt;
using jumper::Jump;
using jumper::Landed;
using jumper::Move;

void expect_same_states(const Content& content) {
    jumper::Stage<ai::Controllers<Eyes>> stage(content);
    jumper::expect_same_states(stage,
                               [](const Hands& hands, Entity) { return hands.entities.create(ai::Agent(tree)); });
}

TEST(SameStream, TreeFromCode) {
    expect_same_states(content_with(ai::sequence({ai::wait(1), ai::send(Move{2}), ai::wait(2),
                                                  ai::repeat(2, ai::sequence({ai::send(Jump{}), ai::await<Landed>()})),
                                                  ai::send(Move{0}), ai::send(Hurt{3}), ai::leave()})));
}

TEST(SameStream, TreeFromJson) {
    expect_same_states(content_with(R"({"root": {"sequence": [
        {"wait": 1}, {"send": "Move", "fields": {"speed": 2}}, {"wait": 2},
        {"times": 2, "repeat": {"sequence": [{"send": "Jump"}, {"await": "Landed"}]}},
        {"send": "Move"}, {"send": "Hurt", "fields": {"amount": 3}}, {"wait": "forever"}]}})"));
}

TEST(SameStream, Utility) {
    const auto progress = [](Fixed from, Fixed to) {
        return leaves().consider([](Self self) { return Fixed(self->bodies[self.actor()].x); }, from, to);
    };
    const Node rest = ai::wait(ai::forever);
    expect_same_states(content_with(ai::utility({
        {"run", 1, {leaves().consider(Now{})}, ai::sequence({ai::send(Move{2}), rest})},
        {"hop", 2, {progress(2, 4)}, ai::sequence({ai::send(Jump{}), ai::await<Landed>()})},
        {"stop", 3, {progress(22, 24)}, ai::sequence({ai::send(Move{0}), ai::send(Hurt{3}), rest})},
    })));
}

} // namespace reprise::ai_same_stream_test
