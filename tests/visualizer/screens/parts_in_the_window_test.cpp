#include <gmock/gmock.h>

#include "lessons/programs/programs.hpp"
#include "visualizer/screens/trace_screen.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(PartsInTheWindow, LessonOneStartsWithTwoAndEverythingIsOneClickAway) {
    Sitting sitting;
    sitting.settle();
    EXPECT_THAT(sitting.text(), HasSubstr("OUTBOUND BUFFER"));
    EXPECT_THAT(sitting.text(), HasSubstr("SEND BUFFER"));
    for (const char* other : {"PENDING", "PIPELINE", "SOURCE"}) {
        EXPECT_THAT(sitting.text(), Not(HasSubstr(other)));
    }
    sitting.click("Show everything");
    for (const char* other : {"PENDING", "PIPELINE", "SOURCE"}) {
        EXPECT_THAT(sitting.text(), HasSubstr(other));
    }
    EXPECT_THAT(sitting.flaws(), IsEmpty());
    sitting.press("A");
    EXPECT_THAT(sitting.text(), Not(HasSubstr("PENDING")));
}

TEST(PartsInTheWindow, TheSourceJoinsALessonWhereThereIsRoomForBoth) {
    Sitting sitting;
    sitting.click("Source");
    EXPECT_THAT(sitting.text(), testing::AllOf(HasSubstr("CALL STACK"), HasSubstr("LESSON 1")));
    sitting.click("Source");
    EXPECT_THAT(sitting.text(), Not(HasSubstr("CALL STACK")));
}

TEST(PartsInTheWindow, TheMenuAddsAndRemovesAPart) {
    Sitting sitting;
    sitting.switch_to(Tab::sandbox);
    sitting.settle();
    sitting.click("Parts");
    sitting.click("Hide: The pipeline");
    sitting.click("Parts");
    sitting.click("Show: Promises");
    EXPECT_THAT(sitting.text(), HasSubstr("PROMISES"));
    EXPECT_THAT(sitting.text(), Not(HasSubstr("PIPELINE")));
}

TEST(PartsInTheWindow, TheGaugeKeepsItsScaleWhileARunPlays) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(
        run_of("watermarks 1000 2000\nloop write 5000 x20\n"));
    sitting.settle();
    const layout::Point at_first = sitting.place_of("2,000");
    sitting.press("End");
    EXPECT_EQ(sitting.place_of("2,000"), at_first);
}

TEST(PartsInTheWindow, AClickOnAChannelShowsIt) {
    Sitting sitting;
    sitting.app().tabs().open<screens::TraceScreen>().show(
        playback::share(lessons::record_program("greedy_proxy").value()));
    sitting.settle();
    ASSERT_EQ(sitting.player().channel(), 1U);
    sitting.click("from the origin");
    EXPECT_EQ(sitting.player().channel(), 2U);
}

}  // namespace
}  // namespace highwater::test
