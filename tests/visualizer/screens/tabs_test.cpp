#include <gmock/gmock.h>

#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

class Overview final : public screens::Screen {
public:
    using Screen::Screen;

    void take_file(const std::string& file) override { words_ = "took " + file; }

private:
    void draw(widgets::Ui& ui, layout::Rect area, layout::Rect /*toolbar*/) override {
        ui.label(area, words_, layout::Font::body, ui.colours().text);
    }

    std::string words_ = "5,000 channels";
};

TEST(Tabs, OneLineAddsAScreenThatHasNoStage) {
    Sitting sitting;
    sitting.app().tabs().add<Overview>("Overview");
    sitting.settle();

    sitting.click("Overview");
    EXPECT_THAT(sitting.text(), testing::EndsWith("5,000 channels "));
    sitting.press("Ctrl+E");
    EXPECT_EQ(sitting.floating_text(), "");
    sitting.drop("a.hprof");
    EXPECT_THAT(sitting.text(), testing::EndsWith("took a.hprof "));
    EXPECT_THAT(sitting.flaws(), testing::IsEmpty());

    sitting.press("Shift+Tab");  // Past the Trace tab, which is not offered yet.
    EXPECT_TRUE(sitting.app().tabs().shows<screens::DiagnoseScreen>());
    sitting.press("Tab");
    EXPECT_TRUE(sitting.app().tabs().shows<Overview>());
}

}  // namespace
}  // namespace highwater::test
