// Holds lessons/your-stack.md to its recording. tests/jvm/stack_page_test.py holds it to real
// Netty.
#include "lessons/support/stack_page.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "lessons/support/figures.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/course/markdown.hpp"
#include "visualizer/course/moment.hpp"

namespace highwater::course {
namespace {

class StackPage : public testing::Test {
protected:
    const std::vector<markdown::Node> nodes =
        markdown::parse(read_file(stack_page::folder().concat(".md")));
    const trace::Trace run = stack_page::recording();
};

TEST_F(StackPage, FiguresAreThoseOfTheRecording) {
    std::size_t figures = 0;
    for (const markdown::Node& node : nodes) {
        for (const auto& [quoted, text] : node.comments) {
            const std::string_view quantity = before(after(text, "= ").value(), " at ");
            const std::string value =
                measure(quantity, run, locate(after(text, " at ").value(), run));
            EXPECT_TRUE(states(quoted, value)) << text << " is " << value << ", not " << quoted;
            ++figures;
        }
    }
    EXPECT_GT(figures, 10U);
}

TEST_F(StackPage, ThePictureShowsTheRecordingAsItIsNow) {
    const auto picture = std::ranges::find(
        nodes, Block::Kind::picture, [](const markdown::Node& node) { return node.block.kind; });
    ASSERT_NE(picture, nodes.end());
    const std::string png = read_file(stack_page::folder().parent_path() / picture->block.file);
    EXPECT_TRUE(after(png, stack_page::comment())) << "run lessons/render-pictures your-stack";
    EXPECT_TRUE(states(plain(picture->block.text),
                       measure("last handler_holds.bytes", run, run.events.size())));
}

}  // namespace
}  // namespace highwater::course
