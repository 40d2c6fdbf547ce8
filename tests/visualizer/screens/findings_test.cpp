// Findings beside a stage, and the gallery that has one of each.
#include <gmock/gmock.h>

#include <filesystem>

#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using screens::SandboxScreen;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Findings, AppearAsYouActAndGoWithUndo) {
    Sitting sitting;
    sitting.click("Sandbox");
    sitting.click("New");
    sitting.press("w");
    EXPECT_THAT(sitting.text(), HasSubstr("no findings"));
    sitting.click("wait");
    sitting.click("wait");
    const diagnosis::Finding finding = sitting.player().run().diagnosis().findings.at(0);
    EXPECT_EQ(finding.rule, "never-flushed");
    sitting.hover(finding.title);
    EXPECT_THAT(sitting.floating_text(), HasSubstr(finding.summary));
    sitting.press("Ctrl+Z");
    sitting.press("Ctrl+Z");
    EXPECT_THAT(sitting.text(), HasSubstr("no findings"));
}

TEST(Findings, AMarkOnTheTimelineNamesItsFindingAndLeadsThere) {
    Sitting sitting;
    sitting.app().tabs().open<SandboxScreen>().open(
        {"a.scenario",
         "app write-flush 100\nloop write-flush 200\nloop run\nloop write-flush 1 x3\n"},
        SandboxScreen::Origin::copy);
    sitting.settle();
    const diagnosis::Finding& finding = sitting.player().run().diagnosis().findings.at(0);
    layout::Point place{480, 879};
    for (; place.x < 1600 && sitting.floating_text().find(finding.title) != 0; place.x += 6) {
        sitting.hover(place);
    }
    ASSERT_THAT(sitting.floating_text(), HasSubstr(finding.summary));
    sitting.click(place);
    EXPECT_EQ(sitting.player().position(), finding.moment);
    EXPECT_THAT(sitting.text(), HasSubstr(finding.summary));
}

TEST(Gallery, HasEveryFileOfItsFolderWithItsDescription) {
    const std::filesystem::directory_iterator folder(HIGHWATER_SOURCE_DIR "/assets/gallery");
    EXPECT_EQ(std::ssize(embedded::gallery()), std::distance(begin(folder), end(folder)));
    for (const embedded::Exhibit& exhibit : embedded::gallery()) {
        EXPECT_THAT(exhibit.description, testing::EndsWith(".")) << exhibit.rule;
    }
}

TEST(Gallery, OpeningOneKeepsUnsavedTextAsADraft) {
    Sitting sitting;
    sitting.click("Sandbox");
    sitting.press("W");
    const std::string unsaved = sitting.app().tabs().find<SandboxScreen>().scenario().text;
    sitting.press("G");
    sitting.click("never-flushed");
    EXPECT_THAT(sitting.text(), AllOf(HasSubstr("never-flushed"), HasSubstr("is kept")));
    EXPECT_EQ(sitting.floating_text(), "");
    EXPECT_EQ(read_file(sitting.path("state/drafts/sandbox.scenario")), unsaved);
}

TEST(Gallery, EachScenarioShowsItsRuleAndFitsInAnyWindow) {
    struct Size {
        layout::Point pixels;
        float zoom;
    };
    for (const auto& [pixels, zoom] :
         {Size{{1600, 900}, 1}, {{1280, 720}, 1}, {{1280, 720}, 1.25F}, {{1280, 720}, 2}}) {
        Sitting sitting(pixels);
        sitting.app().settings().zoom = zoom;
        sitting.switch_to(Tab::diagnose);
        for (const std::string_view key : {"", "G", "G"}) {
            sitting.press(key);
            EXPECT_THAT(sitting.flaws(), IsEmpty()) << "at " << zoom;
        }
        for (const embedded::Exhibit& exhibit : embedded::gallery()) {
            sitting.app().tabs().find<SandboxScreen>().open(exhibit);
            sitting.settle();
            EXPECT_THAT(sitting.text(), HasSubstr(" " + std::string(exhibit.rule) + " "));
            for (const std::string_view key : {"", "j", "j", "j", "j", "j", "g", "a", "d"}) {
                sitting.press(key);
                EXPECT_THAT(sitting.flaws(), IsEmpty())
                    << exhibit.rule << " at " << zoom << ", after " << key;
            }
        }
    }
}

}  // namespace
}  // namespace highwater::test
