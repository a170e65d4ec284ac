#include <bit>

#include <reprise/core/codec.hpp>

#include "fsm/logged.hpp"

namespace reprise::stored_test {

using namespace logged;

enum class Mood : std::uint8_t { calm, angry };
REPRISE_ENUM(Mood, calm, angry);

struct Order {
    bool urgent = false;
    Fixed size;
    Mood mood = Mood::calm;
    std::array<float, 2> aim{};
    Ref<int> item;
};
REPRISE_FIELDS(Order, urgent, size, mood, aim, item);

struct LaterOrder {
    int added = 7;
    Mood mood = Mood::calm;
    Fixed size;
    static std::string reprise_name() { return "Order"; }
};
REPRISE_FIELDS(LaterOrder, added, mood, size);
REPRISE_CHANGES(LaterOrder, dropped("urgent"), dropped("aim"), dropped("item"));

template <class T>
Content knowing() {
    Content content;
    must(content.add("sword", 1));
    must(content.add("types", fsm::Catalogue().add<T>("commands")));
    return content;
}

TEST(Payload, EqualValuesHaveEqualBytes) {
    alignas(Order) std::array<unsigned char, sizeof(Order)> dirty{};
    dirty.fill(0xab);
    auto* order = reinterpret_cast<Order*>(dirty.data());
    order->urgent = true;
    order->size = 0;
    order->mood = Mood::calm;
    order->aim = {std::bit_cast<float>(0xffc12345U), 0};
    order->item = {};
    EXPECT_EQ(fsm::Payload(type_of<Order>(), order),
              fsm::Payload(Order{.urgent = true, .aim = {std::numeric_limits<float>::quiet_NaN(), 0}}));
}

TEST(Payload, AnyValueSurvivesItsStoredForm) {
    const Content content = knowing<Order>();
    RandomGenerator random(5);
    const auto any_float = [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(random.next())); };
    for (int round = 0; round < 300; ++round) {
        const std::array<float, 4> odd{-0.0F, std::numeric_limits<float>::infinity(), std::bit_cast<float>(1U),
                                       std::bit_cast<float>(0xffffffffU)};
        const fsm::Payload payload = Order{round % 2 == 0,
                                           Fixed::from_raw(static_cast<std::int64_t>(random.next())),
                                           static_cast<Mood>(round % 3),
                                           {any_float(), odd[static_cast<std::size_t>(round % 4)]},
                                           round % 5 == 0 ? Ref<int>("sword") : Ref<int>()};
        ASSERT_EQ(must(decode<fsm::Payload>(encode(payload, content), content)), payload) << payload.text(content);
    }
}

TEST(Payload, IsKnownByTypeAndFieldName) {
    const std::string bytes = encode(fsm::Payload(Order{.size = 3, .mood = Mood::angry}), knowing<Order>());
    const Content later = knowing<LaterOrder>();
    EXPECT_EQ(must(decode<fsm::Payload>(bytes, later)).text(later), "Order {added: 7, mood: angry, size: 3}");
    EXPECT_THAT(error_of(decode<fsm::Payload>(bytes, knowing<Ping>())),
                HasSubstr("knows no message, command or inform \"Order\""));
    EXPECT_THAT(error_of(fsm::Payload::from_stored({"Order", {{"mood", "glad"}}}, later)), HasSubstr("Order.mood: "));
}

TEST(PayloadDeathTest, MustFit) {
    const std::array<int, 40> large{};
    EXPECT_DEATH(fsm::Payload(type_of<std::array<int, 40>>(), &large), "at most 128 bytes");
    EXPECT_DEATH((fsm::Catalogue().add<Order, LaterOrder>("commands")), "have one name");
}

struct Remembering {
    fsm::Payload last;
    void on(Self, const fsm::Payload& message) { last = message; }
};
REPRISE_FIELDS(Remembering, last);

Content with_states(bool reordered) {
    fsm::Builder<Self> states;
    if (reordered) {
        states.state("new", Loud{'n'});
        states.state("top", Remembering{});
    }
    states.state("outer", Loud{'o'}).timeout(9).initial();
    states.state("inner", Loud{'i'}).in("outer").timeout(5);
    if (!reordered)
        states.state("top", Remembering{});
    return as_main(states);
}

fsm::Machine deep_machine(const Content& content) {
    Rig rig(content);
    rig.act(3);
    rig.machine.push("top");
    rig.machine.deliver(Ping{4});
    return rig.machine.machine();
}

TEST(StoredMachine, SurvivesReorderedStates) {
    const Content before = with_states(false);
    const Content after = with_states(true);
    const auto machine = must(decode<fsm::Machine>(encode(deep_machine(before), before), after));
    EXPECT_EQ(machine.state(after), "top");
    EXPECT_EQ(machine.data<Remembering>(after)->last, fsm::Payload(Ping{4}));
    EXPECT_EQ(digest(machine, after), digest(deep_machine(before), before));
    EXPECT_EQ(digest(machine, after), digest(deep_machine(after), after));
}

TEST(StoredMachine, RefusesWhatMakesNoSense) {
    const Content content = with_states(false);
    const auto error_after = [&](auto damage) {
        auto stored = deep_machine(content).to_stored(content);
        damage(stored);
        return error_of(fsm::Machine::from_stored(stored, content));
    };
    EXPECT_EQ(error_after([](auto&) {}), "no error");
    EXPECT_THAT(error_after([](auto& m) { m.stack[1].states[0].name = "gone"; }), HasSubstr("no state \"gone\""));
    EXPECT_THAT(error_after([](auto& m) { m.stack[0].states.pop_back(); }), HasSubstr("no longer nested"));
    EXPECT_THAT(error_after([](auto& m) { m.stack[0].states[0] = m.stack[1].states[0]; }),
                HasSubstr("no longer nested"));
    EXPECT_THAT(error_after([](auto& m) { m.stack[0].states.clear(); }), HasSubstr("makes no sense"));
    EXPECT_THAT(error_after([](auto& m) { m.stack[0].states[0].timer.deadline = -1; }), HasSubstr("timer"));
    EXPECT_THAT(error_after([](auto& m) { m.stack[0].states[0].data.type = "Odd"; }), HasSubstr("no longer a \"Odd\""));
    EXPECT_THAT(error_after([](auto& m) { m.stack[0].states[0].data.fields[0].text = "x"; }), HasSubstr("Loud.letter"));
    EXPECT_THAT(error_after([](auto& m) { m.stack[1].states[0].data.fields[0].text = "99999"; }),
                HasSubstr("too many"));
    EXPECT_THAT(error_after([](auto& m) { m.stack.resize(10); }), HasSubstr("more than 8"));
    EXPECT_THAT(error_after([](auto& m) { m.instructions = {}; }), HasSubstr("no instruction set"));
}

} // namespace reprise::stored_test
