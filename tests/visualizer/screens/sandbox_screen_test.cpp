#include <gmock/gmock.h>

#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class Sandbox : public testing::Test {
protected:
    Sandbox() {
        sitting_.click("Sandbox");
        sitting_.click("New");
    }
    [[nodiscard]] std::string script() {
        return sitting_.app().tabs().find<screens::SandboxScreen>().scenario().text;
    }

    Sitting sitting_;
};

TEST_F(Sandbox, EveryButtonMakesAStepThatPlays) {
    std::size_t steps = 0;
    for (const std::string_view label :
         {"write", "cancel", "write-flush", "flush", "user-bit", "marks", "ask", "loop task",
          "loop select", "loop run", "wait", "peer read", "read all", "limit", "no limit", "reset",
          "shutdown", "close"}) {
        sitting_.click(label);
        ASSERT_EQ(sitting_.player().cursor().snapshot().step, ++steps)
            << label << ": " << sitting_.text();
    }
}

TEST_F(Sandbox, EveryFormOfMessageCanBeWritten) {
    std::string_view chosen = "direct";
    for (const std::string_view form :
         {"heap", "composite", "file", "object", "bad-object", "chunked"}) {
        sitting_.click(std::exchange(chosen, form));
        sitting_.click(form);
        sitting_.press("w");
        EXPECT_THAT(script(), HasSubstr("loop write " + std::string(form)));
        EXPECT_EQ(sitting_.app().theatre().problem(), "");
    }
}

TEST_F(Sandbox, EverySetUpLineGoesAboveTheStepsAndPlays) {
    sitting_.press("W");
    std::size_t added = 0;
    for (std::string before; before != script(); ++added) {
        before = script();
        sitting_.click("set-up");
        sitting_.press("Enter");
        ASSERT_EQ(sitting_.app().theatre().problem(), "") << script();
    }
    EXPECT_EQ(added - 1, 4 + 2 * 8U);
    EXPECT_THAT(script(), testing::AllOf(HasSubstr("\nchannels 3\n"),
                                         HasSubstr("\nhandler idle 1000 on executor\n"),
                                         EndsWith("\n\nloop write-flush 1024\n")));
}

TEST_F(Sandbox, EveryRarerStepPlaysForEveryActor) {
    const playback::ScenarioText scenario{
        "rich.scenario",
        "channels 2\nhandler queue on executor\nhandler idle 5000\nloop write 1\n"};
    auto& sandbox = sitting_.app().tabs().find<screens::SandboxScreen>();
    sandbox.open(scenario, screens::SandboxScreen::Origin::copy);
    sitting_.settle();
    std::string_view chosen = "loop";
    for (const std::string_view actor : {"app", "executor", "on done m1", "whenever idle"}) {
        sitting_.click(sitting_.leftmost(std::exchange(chosen, actor)));
        sitting_.click(actor);
        for (int item = 0; item < 12; ++item) {
            sitting_.click("more");
            for (int press = 0; press < item; ++press) {
                sitting_.frame(0, "Down");
            }
            sitting_.press("Enter");
            ASSERT_NE(script(), scenario.text);
            ASSERT_EQ(sandbox.problem(), "") << script();
            ASSERT_TRUE(item < 11 || script().ends_with("executor run\n")) << script();
            sitting_.press("Ctrl+Z");
        }
    }
}

TEST_F(Sandbox, ChoicesAppearOnceTheyHaveAMeaningAndShapeTheNextWrite) {
    sitting_.click("more");
    EXPECT_THAT(sitting_.text(), testing::AllOf(Not(HasSubstr("drain")), Not(HasSubstr(" c1 "))));
    sitting_.press("Escape");
    for (const std::string_view label :
         {"set-up", "channels 3", "no guard", "while writable", "with a listener", "unheard"}) {
        sitting_.click(label);
    }
    sitting_.click(sitting_.leftmost("c1"));
    sitting_.click("all");
    sitting_.press("W");
    sitting_.press("p");
    EXPECT_THAT(script(), EndsWith("loop all write-flush 1024 unheard x1 while writable\n"
                                   "peer all read all\n"));
    EXPECT_EQ(sitting_.app().theatre().problem(), "");
}

TEST_F(Sandbox, WritingAnObjectLeavesItsEncoderOnItsExecutor) {
    for (const std::string_view label :
         {"set-up", "handler encoder", "set-up", "handler encoder on executor", "direct", "object",
          "write"}) {
        sitting_.click(label);
    }
    EXPECT_EQ(script(),
              "handler encoder on executor\nsndbuf 4096\nwatermarks 2048 4096\n\nloop write object "
              "1024\n");
}

TEST_F(Sandbox, AGuardKeepsTheWritePathOnTheStageAndInputBringsTheReceiveBuffer) {
    for (const std::string_view label : {"no guard", "if writable", "write"}) {
        sitting_.click(label);
    }
    EXPECT_THAT(sitting_.text(), HasSubstr("CHANNEL OUTBOUND BUFFER"));
    sitting_.click("more");
    sitting_.click("peer send 1024");
    EXPECT_THAT(sitting_.text(), HasSubstr("1,024 B receive buffer"));
}

TEST_F(Sandbox, ASliderRewritesItsLine) {
    const layout::Point slider = sitting_.place_of("high mark");
    sitting_.drag(slider, {0, slider.y});
    EXPECT_THAT(script(), HasSubstr("watermarks 1 1\n"));
    EXPECT_EQ(sitting_.player().cursor().channel(1).high_mark, 1);
    sitting_.press("Ctrl+Z");
    EXPECT_THAT(script(), HasSubstr("watermarks 2048 4096\n"));
}

TEST_F(Sandbox, RewindingAndActingForks) {
    sitting_.press("w");
    sitting_.press("f");
    sitting_.press("Up");
    sitting_.click("close");
    EXPECT_THAT(script(), EndsWith("loop write 1024\nloop close\n"));
    sitting_.press("v");
    EXPECT_EQ(sitting_.player().cursor().narration(), "Step 2: loop flush");
    EXPECT_EQ(sitting_.player().cursors()[1].narration(), "Step 2: loop close");
}

TEST_F(Sandbox, AWrongLineIsExplainedInPlaceAndTypingPressesNoKeys) {
    sitting_.click({200, 700});
    sitting_.type("loop flsuh");
    EXPECT_THAT(script(), EndsWith("\nloop flsuh"));
    EXPECT_THAT(sitting_.text(), HasSubstr(R"(Line 4: expected an action, but found "flsuh")"));
    sitting_.press("Escape");
    EXPECT_THAT(script(), EndsWith("\nloop flsuh"));
}

TEST_F(Sandbox, UnsavedWorkIsThereAfterQuitting) {
    sitting_.press("W");
    const std::string written = script();
    sitting_.restart();
    EXPECT_EQ(script(), written);
}

TEST_F(Sandbox, OpensAndSavesAFileAsPeopleTypeIt) {
    const std::string file = sitting_.path("my ##1.scenario");
    write_atomically(file, "\xEF\xBB\xBF# Mine\r\nloop write 5");
    sitting_.drop(file);
    sitting_.press("f");
    sitting_.press("Ctrl+S");
    EXPECT_EQ(read_file(file), "# Mine\nloop write 5\nloop flush\n");
    sitting_.restart();
    EXPECT_THAT(script(), Not(HasSubstr("Mine")));
}

TEST_F(Sandbox, AsksBeforeReplacingAFile) {
    const std::string file = sitting_.path("taken.hwtrace");
    write_atomically(file, "precious");
    sitting_.press("w");
    sitting_.press("Ctrl+E");
    sitting_.type(file);
    sitting_.press("Enter");
    EXPECT_EQ(read_file(file), "precious");
    sitting_.click("Replace");
    EXPECT_EQ(playback::load_trace(file)->size(), sitting_.player().length());
}

}  // namespace
}  // namespace highwater::test
