#include "visualizer/course/moment.hpp"

#include <gtest/gtest.h>

#include "lessons/support/made_up_trace.hpp"
#include "visualizer/base/user_error.hpp"

namespace highwater::course {
namespace {

using enum trace::EventKind;

trace::Trace two_steps() {
    return MadeUpTrace()
        .add(marks_set)
        .step("first")
        .add(pending_changed, 1, 100)
        .add(pending_changed, 2, 200)
        .step("second")
        .add(pending_changed, 1, 100)
        .add(op_write_set, 0, 1);
}

TEST(Moment, StepsAreNamedByTheirEnds) {
    EXPECT_EQ(locate("start", two_steps()), 1U);
    EXPECT_EQ(locate("step 1", two_steps()), 4U);
    EXPECT_EQ(locate("step 2", two_steps()), 7U);
    EXPECT_EQ(locate("end", two_steps()), 7U);
}

TEST(Moment, AStepEndsBeforeTheLoopFallsAsleep) {
    const trace::Trace run = MadeUpTrace().step("only").add(pending_changed).add(loop_asleep);
    EXPECT_EQ(locate("step 1", run), 2U);
    EXPECT_EQ(locate("end", run), 2U);
    EXPECT_EQ(locate("step 1 loop_asleep", run), 3U);
}

TEST(Moment, EventsAreNamedByKindFieldsAndCount) {
    EXPECT_EQ(locate("pending_changed", two_steps()), 3U);
    EXPECT_EQ(locate("pending_changed message=m2", two_steps()), 4U);
    EXPECT_EQ(locate("pending_changed new=100 #2", two_steps()), 6U);
    EXPECT_EQ(locate("step 2 pending_changed", two_steps()), 6U);
    EXPECT_EQ(locate("op_write_set new=true", two_steps()), 7U);
}

TEST(Moment, OneThatNeverComesIsAnError) {
    for (const char* moment : {"", "step 3", "step x", "step 1 op_write_set", "pending_changed #4",
                               "pending_changed #0", "pending", "pending_changed size=1"}) {
        EXPECT_THROW(std::ignore = locate(moment, two_steps()), UserError) << moment;
    }
}

}  // namespace
}  // namespace highwater::course
