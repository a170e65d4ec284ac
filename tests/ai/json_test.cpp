#include "ai/rig.hpp"

namespace reprise::ai_json_test {

using namespace ai_rig;

std::string file_of(const std::string& root) {
    return "{\"blackboard\": \"Notes\", \"root\":\n" + root + "}";
}

std::string load_error(const std::string& text) {
    Content content = jumper::make_content();
    return error_of(leaves().add_to(content, "t.json", text));
}

/// As `reprise check` does it, from a catalogue that has been through its file.
std::string check_error(const std::string& text, bool with_catalogue = true) {
    static const fsm::Catalogue catalogue =
        must(Json::parse(fsm::Catalogue::of(content_with(ai::leave())).to_json()).and_then(fsm::Catalogue::from_json));
    return error_of(ai::Tree::check(must(Json::parse(text, "t.json")), with_catalogue ? &catalogue : nullptr));
}

TEST(Json, MistakesNameTheirPlaceAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"id": "x", "sequense": []})", R"(2:13: unknown node "sequense"; did you mean "sequence"?)"},
        {R"({"id": "x"})", R"(2:1: a key must name the node, such as "sequence")"},
        {R"({"wait": 1, "chance": 1})", R"(2:13: "wait" and "chance" cannot stand together)"},
        {R"({"wait": 1, "upto": 2})", R"(2:13: unknown key "upto"; did you mean "up_to"?)"},
        {R"({"wait": 0})", R"(2:10: "wait" must be a whole number from 1 to 2147483647, not 0)"},
        {R"({"wait": "2"})", R"(2:10: "wait" must be a whole number from 1 to 2147483647, not "2")"},
        {R"({"timeout": {"wait": 1}})", R"(2:1: the key "ticks" is missing)"},
        {R"({"selector": []})", R"(2:1: selector "root": it is empty)"},
        {R"({"leave": false})", R"(2:11: "leave" must be true)"},
        {R"({"action": "Prob"})", R"(2:12: there is no "Prob" among the game's actions; did you mean "Probe"?)"},
        {R"({"condition": "Probe"})", R"(2:15: there is no "Probe" among the game's conditions)"},
        {R"({"action": "Probe", "fields": {"tick": 1}})", R"(2:32: Probe has no field "tick"; did you mean "ticks"?)"},
        {R"({"send": "Jmp"})", R"(2:10: there is no "Jmp" among the game's commands; did you mean "Jump"?)"},
        {R"({"await": "Landd"})", R"(2:11: there is no "Landd" among the game's informs; did you mean "Landed"?)"},
        {R"({"set": "levl", "to": 1})", R"(2:9: Notes has no field "levl"; did you mean "level"?)"},
        {R"({"set": "", "to": 1})", R"(2:9: Notes has no field "")"},
        {R"({"set": "seen[3]", "to": 1})", "2:9: there is no element 3: the array has 3, counted from 0"},
        {R"({"set": "history", "to": []})", R"(2:9: "history" cannot be set: it is or holds a container)"},
        {R"({"compare": "spot", "above": 1})", R"(2:13: "spot" is no bool, integer, Fixed or enumeration)"},
        {R"({"utility": [{"name": "a"}]})", R"(2:14: the key "do" is missing)"},
        {R"({"utility": [{"name": "a", "do": {"wait": 1}, "considerations": [{"inptu": "Now"}]}]})",
         R"(2:67: unknown source of a consideration "inptu"; did you mean "input"?)"},
        {R"({"utility": [{"name": "a", "do": {"wait": 1}, "considerations": [{"key": "level", "curve":
{"shape": "piecewise", "points": [[1, 0], [0, 1]]}}]}]})",
         "3:34: a curve needs points between 0 and 1, with x rising from each to the next"},
    };
    for (const auto& [root, message] : cases) {
        EXPECT_EQ(load_error(file_of(root)), "t.json:" + message);
        EXPECT_EQ(check_error(file_of(root)), "t.json:" + message);
    }
    EXPECT_EQ(check_error("{}", false), R"(t.json:1:1: the key "root" is missing)");
    EXPECT_THAT(check_error(R"({"root": {"set": "level", "to": 1}})", false), HasSubstr("must name its type"));
    EXPECT_EQ(check_error(file_of(R"({"action": "Anything", "fields": {"any": 1}})"), false), "no error");
    EXPECT_EQ(load_error(file_of(R"({"in_state": "jumpin"})")),
              R"(t.json:2:14: no instruction set has a state "jumpin"; did you mean "jumping"?)");
}

TEST(Json, NestingHasALimit) {
    std::string root = R"({"wait": 1})";
    const auto deepen = [&] { root.insert(0, "{\"sequence\": [\n").append("]}"); };
    for (std::size_t depth = 1; depth < ai::max_nesting; ++depth)
        deepen();
    EXPECT_EQ(load_error(file_of(root)), "no error");
    deepen();
    EXPECT_EQ(check_error(file_of(root), false), "t.json:34:1: nodes are nested more than 32 deep");
}

TEST(Json, BuildsWhatCodeBuilds) {
    const std::string a = R"({"action": "Probe", "fields": {"ticks": 3}})";
    const std::string b = R"({"action": "Probe", "fields": {"name": 98, "ticks": 1, "succeeds": false}})";
    const Node in_code_a = passes('a', 3);
    const Node in_code_b = fails('b', 1);
    const auto curved = [&](const std::string& curve, const ai::Curve& same) {
        return std::pair(
            R"({"inertia": 0.125, "every": 2, "utility": [{"name": "b", "weight": 0.75, "do": )" + b +
                R"(}, {"name": "a", "do": )" + a +
                R"(, "considerations": [{"input": "Now", "from": 1, "to": 21, "curve": )" + curve + "}]}]}",
            ai::utility({{"b", 0.75_fx, {}, in_code_b}, {"a", 1, {leaves().consider(Now{}, 1, 21, same)}, in_code_a}},
                        {0.125_fx, 2}));
    };
    const std::vector<std::pair<std::string, Node>> cases{
        {R"({"success": "any", "failure": "all", "parallel": [)" + a + "," + b + "]}",
         ai::parallel({in_code_a, in_code_b}, ai::Policy::any, ai::Policy::all)},
        {R"({"selector": [{"times": 2, "retry": )" + b + R"(}, {"ticks": 2, "timeout": )" + a + "}]}",
         ai::selector({ai::retry(2, in_code_b), ai::timeout(2, in_code_a)})},
        {R"({"reactive_sequence": [{"invert": {"condition": "During", "fields": [2, 4]}}, {"ticks": 5, "cooldown": )" +
             a + "}]}",
         ai::reactive_sequence({ai::invert(during(2, 4)), ai::cooldown(5, in_code_a)})},
        {R"({"sequence": [{"chance": 0.5}, {"wait": 1, "up_to": 3}, )" + b + "]}",
         ai::sequence({ai::chance(0.5_fx), ai::wait(1, 3), in_code_b})},
        {R"({"sequence": [{"send": "Jump", "delay": 3}, {"await": "Landed"}, )" + b + "]}",
         ai::sequence({ai::send(jumper::Jump{}, {.delay = 3}), ai::await<jumper::Landed>(), in_code_b})},
        {R"({"pick": "weighted", "utility": [{"name": "a", "do": )" + a + R"(}, {"name": "b", "do": )" + b + "}]}",
         ai::utility({{"a", 1, {}, in_code_a}, {"b", 1, {}, in_code_b}}, {.pick = ai::Pick::weighted})},
        curved(R"({"shape": "linear", "slope": -1, "offset": 1.25})", ai::Curve::linear(-1, 1.25_fx)),
        curved(R"({"shape": "polynomial", "exponent": 2, "slope": 9, "center": 0.5})",
               ai::Curve::polynomial(2, 9, 0, 0.5_fx)),
        curved(R"({"shape": "logistic", "steepness": -20, "center": 0.3})", ai::Curve::logistic(-20, 0.3_fx)),
        curved(R"({"shape": "step", "threshold": 0.2})", ai::Curve::step(0.2_fx)),
        curved(R"({"shape": "piecewise", "points": [[0, 0], [0.25, 1], [1, 0]]})",
               ai::Curve::piecewise({{0, 0}, {0.25_fx, 1}, {1, 0}})),
    };
    for (const auto& [root, node] : cases) {
        const std::string expected = Rig(node).play(24);
        EXPECT_EQ(Rig(content_with(file_of(root))).play(24), expected) << root;
        EXPECT_EQ(check_error(file_of(root)), "no error");
    }
}

TEST(Json, SetsAndComparesTheBlackboard) {
    const auto holds = [](const std::string& comparison) {
        Rig rig(content_with(file_of(R"({"sequence": [{"set": "level", "to": -3}, {"set": "mood", "to": "angry"},
            {"set": "spot", "to": [0.5, 2]}, )" +
                                     comparison + R"(, {"action": "Probe"}]})")));
        EXPECT_EQ(rig.world.find<Notes>(rig.controller)->spot, (Vec2{0.5_fx, 2}));
        return !journal.empty();
    };
    std::string outcomes;
    for (const std::string test : {"equals", "differs", "below", "at_most", "above", "at_least"})
        for (const char* operand : {"-4}", "-3}", "1}"})
            outcomes += holds((R"({"compare": "level", ")" + test).append("\": ").append(operand)) ? 'y' : 'n';
    EXPECT_EQ(outcomes, "nynynynnynyyynnyyn");
    EXPECT_TRUE(holds(R"({"compare": "mood", "equals": "angry"})"));
    EXPECT_TRUE(holds(R"({"compare": "spot.x", "below": 0.75})"));
    for (const char* key : {R"("level", "from": -4)", R"("mood")", R"("spot.x")", R"("level")"})
        outcomes += holds(std::string(R"({"utility": [{"name": "a", "do": {"chance": 1}, "considerations": [{"key": )")
                              .append(key)
                              .append("}]}]}"))
                        ? 'y'
                        : 'n';
    EXPECT_TRUE(outcomes.ends_with("yyyn")) << outcomes;
}

TEST(Json, KeysReachIntoArrays) {
    Rig rig(content_with(file_of(R"({"sequence": [{"set": "seen[2]", "to": 7}, {"compare": "seen[2]", "equals": 7},
        {"set": "seen[0]", "to": 1}]})")));
    EXPECT_EQ(rig.world.find<Notes>(rig.controller)->seen, (std::array{1, 0, 7}));
}

TEST(Json, LeavesShareTheBlackboard) {
    Rig rig(ai::sequence({leaves().condition([](Self self) { return self.blackboard().level < 3; }),
                          leaves().action([](Self self) { ++self.write_blackboard().level; })}));
    rig.play(9);
    EXPECT_EQ(rig.world.find<Notes>(rig.controller)->level, 3);
}

} // namespace reprise::ai_json_test
