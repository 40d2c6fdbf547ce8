#include "highwater/text/sentence.hpp"

#include <gtest/gtest.h>

#include "highwater/scenario/parser.hpp"
#include "highwater/trace/input_error.hpp"

namespace highwater::text {
namespace {

TEST(Sentence, ItsHolesMayComeInAnyOrderOrTwice) {
    constexpr Sentence<"first", "second"> swapped = "{second}, {first} and {second} again";
    EXPECT_EQ(swapped("a", 1234), "1234, a and 1234 again");
}

TEST(Sentence, ANumberIsGroupedAndChoosesItsNoun) {
    constexpr Sentence<"count"> counted = "{count:entry|entries} ({count:,})";
    EXPECT_EQ(counted(0), "0 entries (0)");
    EXPECT_EQ(counted(1), "1 entry (1)");
    EXPECT_EQ(counted(-123'456), "-123,456 entries (-123,456)");
}

TEST(Sentence, AListHasItsOwnWordBeforeTheLastItem) {
    constexpr Sentence<"items"> listed = "[{items:, | or }]";
    EXPECT_EQ(listed(std::vector<Fact>{}), "[]");
    EXPECT_EQ(listed(std::vector{verbatim("a")}), "[a]");
    EXPECT_EQ(listed(std::vector{verbatim("a"), verbatim("b"), verbatim("c")}), "[a, b or c]");
}

TEST(Sentence, BracesInAValueOrRoundNoNameAreOnlyBraces) {
    EXPECT_EQ((say<"name", "size">("{name} { ... } {size}", "{size}", 7)), "{size} { ... } 7");
}

TEST(Fact, AFaultInAScenarioCanBeWordedAnew) {
    try {
        std::ignore = scenario::parse("watermarks 900 500", "s");
        FAIL();
    } catch (const InputError& error) {
        Fact fact = error.faults().at(0).fact;
        fact.pattern = "{high} < {low}";
        EXPECT_EQ(say(fact), "500 < 900");
    }
}

}  // namespace
}  // namespace highwater::text
