#include <reprise/core/diagnostics.hpp>

#include <array>

#include <gtest/gtest.h>

namespace diagnostics_test {
using namespace reprise;

TEST(Diagnostic, PrintsOnlyTheKnownPartsOfItsPlace) {
    EXPECT_EQ((Diagnostic{"bad", {"a.json", 3, 7}}.text()), "a.json:3:7: bad");
    EXPECT_EQ((Diagnostic{"bad", {"a.json", 3}}.text()), "a.json:3: bad");
    EXPECT_EQ((Diagnostic{"odd", {"a.json"}, Severity::warning}.text()), "a.json: warning: odd");
    EXPECT_EQ(Diagnostic{"bad"}.text(), "bad");
}

TEST(Error, TakesAFileNameOnlyWhereItHasNone) {
    const Result<> result = fail(Error{{{"one"}, {"two", {"b"}}}}, "a");
    EXPECT_EQ(result.error().text(), "a: one\nb: two");
}

TEST(Suggestion, OffersOnlyNearNames) {
    const std::array<std::string_view, 3> names{"window", "priority", "buffer"};
    EXPECT_EQ(detail::suggestion("widnow", names), "; did you mean \"window\"?");
    EXPECT_EQ(detail::suggestion("PRIORITY", names), "; did you mean \"priority\"?");
    EXPECT_EQ(detail::suggestion("zebra", names), "");
}

TEST(PreconditionDeathTest, AbortsWithItsMessage) {
    EXPECT_DEATH(REPRISE_EXPECTS(1 + 1 == 3, "sums must add up"), "sums must add up");
}

TEST(Result, MustGivesTheValueOrThrowsTheErrorsText) {
    EXPECT_EQ(must(Result<int>(3)), 3);
    must(Result<>());
    try {
        must(Result<>(fail("no luck", {"a.json", 2})));
        ADD_FAILURE();
    } catch (const std::runtime_error& error) {
        EXPECT_STREQ(error.what(), "a.json:2: no luck");
    }
}

TEST(Result, TryReturnsTheFirstFailureAndEvaluatesOnce) {
    int calls = 0;
    const auto count = [&](bool fails) { return ++calls, fails ? fail("stop") : Result<>(); };
    const auto attempt = [&](bool fails) -> Result<int> {
        REPRISE_TRY(count(fails));
        REPRISE_TRY(count(false));
        return calls;
    };
    EXPECT_EQ(attempt(false), 2);
    EXPECT_EQ(attempt(true).error().text(), "stop");
    EXPECT_EQ(calls, 3);
}

} // namespace diagnostics_test
