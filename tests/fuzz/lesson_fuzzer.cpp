// The input is tried as a chapter, as a file of hints, and as a workspace's progress.
#include <sstream>

#include "fuzz/fuzzing.hpp"
#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/moment.hpp"
#include "visualizer/course/progress_file.hpp"
#include "visualizer/printing/page_printer.hpp"

namespace highwater::fuzz {
namespace {

using namespace course;

void print(const std::vector<Block>& blocks) {
    std::ostringstream text;
    printing::PagePrinter out(text, text::Terminal(/*use_colour=*/false));
    for (const Block& block : blocks) {
        out.block(block);
    }
    require_fit_for_a_terminal(text.view());
}

void try_moment(std::string_view moment) {
    static const trace::Trace run = scenario::record(
        scenario::parse("sndbuf 1k\napp write 900 x2\napp flush\nloop run\nloop close", "run"));
    try {
        require(locate(moment, run) <= run.events.size(), "a moment lies within its run");
    } catch (const UserError&) {
        // The run has no such moment.
    }
}

void try_chapter(std::string_view text) {
    Chapter chapter;
    try {
        chapter = parse_chapter(text, "input");
    } catch (const UserError&) {
        return;
    }
    require(!chapter.pages.empty(), "a chapter has a page");
    for (const Page& page : chapter.pages) {
        require(!page.prediction || page.prediction->right < page.prediction->choices.size(),
                "a prediction has a right choice");
        print(page.blocks);
        try_moment(page.stage.from);
        try_moment(page.stage.to);
    }
}

void try_hints(std::string_view text) {
    try {
        print(parse_hints(text, "input").at(0).blocks);
    } catch (const UserError&) {
        // It holds no hint.
    }
}

void try_progress(std::string_view text) {
    const auto parsed = progress_file::parse(text);
    if (const auto* progress = std::get_if<Progress>(&parsed)) {
        require(progress_file::parse(progress_file::print(*progress)) == parsed,
                "saved progress loads back the same");
    }
}

}  // namespace
}  // namespace highwater::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace highwater::fuzz;
    try_chapter(as_text(data, size));
    try_hints(as_text(data, size));
    try_progress(as_text(data, size));
    return 0;
}
