#include "lessons/support/stack_page.hpp"

#include <fmt/core.h>

#include "lessons/support/course_under_test.hpp"
#include "lessons/support/figures.hpp"

namespace highwater::course::stack_page {
namespace {

Lesson as_lesson() {
    Lesson lesson;
    lesson.folder = folder();
    return lesson;
}

}  // namespace

std::filesystem::path folder() { return built_installation().root / "lessons" / name; }

Stage stage() {
    return {.run = "http2.hwtrace",
            .from = "start",
            .to = "step 3 value_noted #2",
            .parts = {text::Part::program, text::Part::pipeline, text::Part::bytes}};
}

trace::Trace recording() { return record_run(as_lesson(), stage().run); }

std::string comment() {
    const trace::Trace run = recording();
    return fmt::format("{} Held: {}. Noted: {}.", picture_comment(as_lesson(), stage()),
                       measure("all handler_holds.bytes", run, run.events.size()),
                       measure("all value_noted.text", run, run.events.size()));
}

}  // namespace highwater::course::stack_page
