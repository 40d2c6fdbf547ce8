#include "visualizer/feedback/comparison.hpp"

#include <gtest/gtest.h>

#include "lessons/support/made_up_trace.hpp"

namespace highwater::course {
namespace {

using enum trace::EventKind;

MadeUpTrace one_entry() {
    return MadeUpTrace()
        .step("write")
        .add(entry_created, 1)
        .add(tail_entry_set, 0, 1)
        .add(unflushed_entry_set, 0, 1);
}

MadeUpTrace one_entry_in_another_order() {
    return MadeUpTrace()
        .step("write")
        .add(entry_created, 1)
        .add(unflushed_entry_set, 0, 1)
        .add(tail_entry_set, 0, 1);
}

TEST(Comparison, AHarmlessOrderDoesNotHideALaterMistake) {
    const feedback::Difference difference = feedback::first_difference(
        one_entry_in_another_order().step("flush").add(flushed_count_set, 0, 2),
        one_entry().step("flush").add(flushed_count_set, 0, 1));
    EXPECT_EQ(difference.event, 5U);
    EXPECT_EQ(difference.reference_event, 5U);
}

TEST(Comparison, OrderCountsWhenNothingElseDiffers) {
    EXPECT_EQ(feedback::first_difference(one_entry_in_another_order(), one_entry()).event, 2U);
}

TEST(Comparison, ARunThatStopsShortDiffersAtItsEnd) {
    const feedback::Difference difference =
        feedback::first_difference(MadeUpTrace().step("write").add(entry_created, 1), one_entry());
    EXPECT_EQ(difference.event, 2U);
    EXPECT_EQ(difference.reference_event, 2U);
}

TEST(Comparison, EqualOrEmptyRunsHaveNoDifference) {
    EXPECT_EQ(feedback::first_difference(one_entry(), one_entry()).event, 4U);
    EXPECT_EQ(feedback::first_difference(one_entry(), one_entry()).reference_event, std::nullopt);
    EXPECT_EQ(feedback::first_difference({}, {}).event, 0U);
    EXPECT_EQ(feedback::side_by_side({}, one_entry()), "");
    EXPECT_EQ(feedback::side_by_side(one_entry(), {}), "");
}

TEST(Comparison, TheTableHoldsOnlyWhatDiffers) {
    const std::string table = feedback::side_by_side(
        one_entry().add(unflushed_entry_set).add(entry_recycled, 1),
        one_entry().add(unflushed_entry_set).add(tail_entry_set).add(entry_recycled, 1));
    EXPECT_EQ(table,
              "                 yours           the solution's\n"
              "tail_entry       m1 (recycled)   null\n");
}

TEST(Comparison, FindsAListThatRunsInACircle) {
    MadeUpTrace run = one_entry().add(entry_created, 2).add(entry_next_set, 1, 2);
    EXPECT_EQ(feedback::find_cycle(run), std::nullopt);
    EXPECT_EQ(feedback::find_cycle(run.add(entry_next_set, 2, 1)), "m1 -> m2 -> m1");
    EXPECT_EQ(feedback::find_cycle(one_entry().add(entry_next_set, 1, 1)), "m1 -> m1");
}

}  // namespace
}  // namespace highwater::course
