#include <iterator>
#include <limits>

#include "input/support.hpp"

namespace reprise::input::testing::controller_test {

using namespace keys;

static_assert(std::random_access_iterator<VirtualController::History::const_iterator>);
static_assert(std::ranges::random_access_range<VirtualController::History>);
static_assert(std::is_trivially_copyable_v<VirtualController>);

VirtualController after(std::initializer_list<Pad> pads, Socd socd = Socd::neutral) {
    VirtualController controller;
    for (const Pad pad : pads)
        controller.update(pad, socd);
    return controller;
}

TEST(Controller, CleansOppositesByPolicy) {
    EXPECT_EQ(after({down_left, directions}, Socd::neutral).now().stick(), none);
    EXPECT_EQ(after({down_left, directions}, Socd::up).now().stick(), up);
    EXPECT_EQ(after({down_left, directions, directions}, Socd::last).now().stick(), up_right);
    EXPECT_EQ(after({down_left, directions, directions}, Socd::first).now().stick(), down_left);
    EXPECT_EQ(after({directions, directions}, Socd::last).now().stick(), none);
    EXPECT_EQ(after({directions, directions}, Socd::first).now().stick(), none);
}

TEST(Controller, FramesHoldEdgesFacingAndFreeze) {
    VirtualController controller = after({down | lp});
    controller.update(down | mk | Pad{0xF0000000}, Socd::neutral, Facing::left, true);
    const Frame frame = controller.now();
    EXPECT_EQ(frame.held(), down | mk);
    EXPECT_EQ(frame.pressed(), mk);
    EXPECT_EQ(frame.released(), lp);
    EXPECT_EQ(frame.valid(), mk);
    EXPECT_EQ(frame.forward(), left);
    EXPECT_EQ(frame.back(), right);
    EXPECT_TRUE(frame.frozen());
    EXPECT_FALSE(controller.history()[0].frozen());
}

TEST(Controller, HistoryKeepsTheLatestTicksOldestFirst) {
    VirtualController controller;
    for (std::uint32_t tick = 0; tick < 40; ++tick)
        controller.update({tick << 4U});
    std::uint32_t tick = 40 - history_length;
    for (const Frame& frame : controller.history())
        EXPECT_EQ(frame.held().bits, tick++ << 4U);
    EXPECT_EQ(tick, 40U);
    EXPECT_TRUE(controller.consistent());
}

TEST(Controller, AnswersQuestionsAboutTheLastTicks) {
    const VirtualController controller = after({lp, lp | down, down, down});
    EXPECT_TRUE(controller.pressed_within(punches, 4));
    EXPECT_FALSE(controller.pressed_within(punches, 3));
    EXPECT_TRUE(controller.released_within(lp, 2));
    EXPECT_FALSE(controller.released_within(lp, 1));
    EXPECT_TRUE(controller.held_for(down, 3));
    EXPECT_FALSE(controller.held_for(down, 4));
    EXPECT_FALSE(after({down}).held_for(down, 2));
    EXPECT_DEATH(static_cast<void>(controller.pressed_within(lp, history_length + 1)), "history_length");
}

TEST(Controller, APressIsTakenOnce) {
    VirtualController controller = after({lp | lk, none});
    EXPECT_FALSE(controller.take_press(lp, 1));
    EXPECT_TRUE(controller.take_press(lp, 2));
    EXPECT_FALSE(controller.take_press(lp, 2));
    EXPECT_TRUE(controller.pressed_within(lp, 2));
    EXPECT_EQ(controller.history()[0].valid(), lk);
}

TEST(Pad, AnalogHasEightEqualSectorsAndARoundDeadZone) {
    EXPECT_EQ(from_analog(0, 0, 0), none);
    EXPECT_EQ(from_analog(30, 40, 50), none);
    EXPECT_EQ(from_analog(30, 41, 50), up_right);
    EXPECT_EQ(from_analog(1000, 414, 50), right);
    EXPECT_EQ(from_analog(1000, 415, 50), up_right);
    EXPECT_EQ(from_analog(-414, -1000, 50), down);
    EXPECT_EQ(from_analog(-415, -1000, 50), down_left);
    constexpr std::int32_t least = std::numeric_limits<std::int32_t>::min();
    EXPECT_EQ(from_analog(least, least, 50), down_left);
}

TEST(Pad, HasTwentyFourButtons) {
    EXPECT_TRUE(buttons.all(button(max_buttons - 1)));
    EXPECT_DEATH(static_cast<void>(button(max_buttons)), "24 buttons");
}

} // namespace reprise::input::testing::controller_test
