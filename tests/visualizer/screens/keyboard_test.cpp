#include <gmock/gmock.h>

#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;

class KeysAlone : public testing::Test {
protected:
    void go_to(std::string_view label) {
        sitting_.press("F6");
        for (int presses = 0; !sitting_.focused_text().starts_with(label); ++presses) {
            ASSERT_LT(presses, 120) << label << " is out of reach";
            sitting_.frame(0, "Tab");
            sitting_.frame(0);
        }
    }
    void press(std::initializer_list<std::string_view> keys) {
        for (const std::string_view key : keys) {
            sitting_.press(key);
        }
    }
    [[nodiscard]] std::string script() {
        return sitting_.app().tabs().find<screens::SandboxScreen>().scenario().text;
    }

    Sitting sitting_{{1280, 720}};
};

TEST_F(KeysAlone, TabChangesTabsUntilSomethingHasTheFocus) {
    press({"Tab"});
    EXPECT_TRUE(sitting_.app().tabs().shows<screens::SandboxScreen>());
    EXPECT_FALSE(sitting_.gui().focus_ring());
    press({"F6", "Tab", "Tab"});
    EXPECT_EQ(sitting_.focused_text(), "Compare ");
    press({"Enter"});
    EXPECT_TRUE(sitting_.app().tabs().shows<screens::CompareScreen>());
    press({"Escape", "Shift+Tab"});
    EXPECT_TRUE(sitting_.app().tabs().shows<screens::SandboxScreen>());
}

TEST_F(KeysAlone, TheRingIsInSightAtEveryStopOfEveryTab) {
    sitting_.app().settings().zoom = 2;
    for (const Tab tab :
         {Tab::lessons, Tab::sandbox, Tab::compare, Tab::live, Tab::races, Tab::diagnose}) {
        sitting_.switch_to(tab);
        press({"Escape", "F6"});
        const auto first = sitting_.gui().focus_ring();
        int stops = 0;
        do {
            press({"Tab"});
            const layout::Rect ring = sitting_.gui().focus_ring().value_or(layout::Rect{-1, -1});
            ASSERT_TRUE(layout::Rect(0, 0, 640, 360).contains(ring.centre()))
                << "tab " << static_cast<int>(tab) << ", stop " << stops;
            ASSERT_LT(++stops, 120);
        } while (sitting_.gui().focus_ring() != first);
        EXPECT_GT(stops, 12);
    }
}

TEST_F(KeysAlone, ASliderMovesByItsArrows) {
    press({"Tab"});
    go_to("4,096 high mark");
    press({"Right"});
    EXPECT_THAT(script(), HasSubstr("watermarks 2048 6144\n"));
    press({"Home"});
    EXPECT_THAT(script(), HasSubstr("watermarks 1 1\n"));
}

TEST_F(KeysAlone, AReleaseIsPicked) {
    press({"Tab"});
    go_to("Netty 4.1.48");
    press({"Enter", "Down", "Escape"});
    EXPECT_EQ(sitting_.focused_text(), "Netty 4.1.48 ");
    press({"Enter", "Up", "Enter"});
    EXPECT_THAT(script(), HasSubstr("netty 4.0.29\n"));
}

TEST_F(KeysAlone, AButtonWithNoKeyIsPressedAndTheEditorIsEnteredAndLeft) {
    press({"Tab"});
    go_to("shutdown");
    press({"Space", "F6"});
    sitting_.type("#w");
    press({"Tab", "f"});
    EXPECT_THAT(script(), testing::AllOf(HasSubstr("loop shutdown-output\n"), HasSubstr("#w"),
                                         testing::EndsWith("loop flush\n")));
}

TEST_F(KeysAlone, AFileIsPickedFromTheList) {
    for (const std::string name : {"a", "b", "c"}) {
        write_atomically(sitting_.path("files/" + name + ".scenario"), "# " + name);
    }
    press({"Ctrl+O"});
    sitting_.type(sitting_.path("files"));
    press({"Enter", "Down", "Down", "Tab", "Down", "Enter"});
    EXPECT_EQ(script(), "# b");
}

TEST_F(KeysAlone, TheFilteredEventsAreWalked) {
    sitting_.app().tabs().open<screens::TraceScreen>().show(run_of("loop write 1000 x2\n"));
    press({"s", "/"});
    sitting_.type("tail_entry");
    press({"Tab", "Down"});
    const std::size_t first = sitting_.player().position();
    EXPECT_EQ(sitting_.player().cursor().event()->kind, trace::EventKind::tail_entry_set);
    press({"Down"});
    EXPECT_GT(sitting_.player().position(), first + 1);
    press({"Up"});
    EXPECT_EQ(sitting_.player().position(), first);
}

}  // namespace
}  // namespace highwater::test
