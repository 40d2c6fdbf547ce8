#include "visualizer/panels/report_summary.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "visualizer/layout/stage.hpp"
#include "visualizer/panels/report_look.hpp"
#include "visualizer/text/diagnose_tab_words.hpp"
#include "visualizer/text/diagnosis_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::panels {
namespace {

using diagnosis::LoopReport;
using layout::Font;
using layout::Rect;
using widgets::Flow;

void draw_legend(widgets::Ui& ui, Flow& flow, const diagnosis::Report& report) {
    Rect row;
    for (std::size_t index = 0; index < report.bytes.size(); ++index) {
        const auto place = static_cast<trace::Place>(index);
        const auto& held = report.bytes.at(index);
        const bool is_all = std::ranges::all_of(report.channels, [index](const auto& channel) {
            return channel.bytes.at(index).has_value();
        });
        const std::string label = words::report_view::amount_in(
            words::places.at(index), amount_of({held.value_or(0), is_all}));
        const float width = ui.width(Font::small, label) + 17;
        row = row.w < width ? flow.take(18) : row;
        Rect entry = row.cut_left(width, 18);
        if (ui.hovers(entry)) {
            ui.hint(text::about::place(place, held ? std::optional(trace::Load{}) : std::nullopt));
        }
        ui.box(entry.cut_left(10, 6).centred(10, 10),
               {colour_of_place(ui.colours(), place), {}, 2});
        ui.label(entry, label, Font::small, held > 0 ? ui.colours().text : ui.colours().muted);
    }
}

void begin_section(const widgets::Ui& ui, Flow& flow, std::string_view caption) {
    ui.fill(flow.take(1, 8), ui.colours().border);
    ui.caption(flow.take(20, 2), caption);
}

void draw_loop(widgets::Ui& ui, Rect row, const LoopReport& loop, const std::string& tasks) {
    const layout::Palette& colours = ui.colours();
    draw_cell(ui, row.cut_left(std::min(row.w * 0.3F, 220.F), 8), loop.name, Font::code,
              colours.text);
    draw_cell(ui, row.cut_left(130, 16), tasks, Font::code,
              loop.tasks ? colours.text : colours.muted, layout::Align::right);
    draw_cell(ui, row, loop.state, Font::body, loop.is_troubled ? colours.bad : colours.muted);
}

std::string tasks_of(std::span<const LoopReport> loops) {
    const auto [least, most] = std::ranges::minmax_element(loops, {}, &LoopReport::tasks);
    const auto fewest = least->tasks;
    if (!fewest) {
        return say(words::report_view::unknown_tasks);
    }
    return fewest == most->tasks ? words::report_view::task_count(*fewest)
                                 : words::report_view::task_range(*fewest, most->tasks.value_or(0));
}

void draw_loops(widgets::Ui& ui, Flow& flow, std::vector<LoopReport> loops) {
    constexpr std::size_t most_rows = 4;
    constexpr float row_height = 24;
    std::ranges::stable_partition(loops, &LoopReport::is_troubled);
    const std::size_t listed = loops.size() > most_rows ? most_rows - 1 : loops.size();
    for (const LoopReport& loop : std::span(loops).first(listed)) {
        draw_loop(ui, flow.take(row_height), loop, tasks_of({&loop, 1}));
    }
    if (const auto rest = std::span(loops).subspan(listed); !rest.empty()) {
        const auto troubled = std::ranges::count_if(rest, &LoopReport::is_troubled);
        draw_loop(ui, flow.take(row_height),
                  {words::report_view::other_loops(std::ssize(rest)), rest.back().tasks,
                   troubled > 0 ? words::report_view::troubled_loops(troubled) : "", troubled > 0},
                  tasks_of(rest));
    }
}

}  // namespace

void draw_headline(widgets::Ui& ui, Flow& flow, const diagnosis::Report& report) {
    const layout::Palette& colours = ui.colours();
    for (const std::string& warning : report.warnings) {
        flow.text(warning, Font::prose, colours.bad, 4);
    }
    flow.text(report.headline, flow.width() > 800 ? Font::title : Font::prose_strong, colours.text,
              6);
    const Rect bar = flow.take(32, 6);
    if (const std::int64_t sum = known_sum_of(report.bytes); sum > 0) {
        draw_places(ui, bar, report.bytes, sum);
    } else {
        ui.box(bar, {colours.well, {}, 4});
    }
    draw_legend(ui, flow, report);
}

void draw_loops_and_limits(widgets::Ui& ui, Flow& flow, const diagnosis::Report& report) {
    if (!report.loops.empty()) {
        begin_section(ui, flow, words::report_view::loops);
        draw_loops(ui, flow, report.loops);
        flow.take(8);
    }
    std::map<std::string_view, std::vector<text::Fact>> rules_by_need;
    for (const auto& [rule, needs] : report.cannot_tell) {
        rules_by_need[needs].push_back(text::verbatim(std::string(rule)));
    }
    if (!rules_by_need.empty() || !report.remarks.empty()) {
        begin_section(ui, flow, words::report_view::cannot_tell);
    }
    for (const auto& [needs, rules] : rules_by_need) {
        flow.text(words::report::cannot_tell_of(rules, needs), Font::body, ui.colours().muted, 4);
    }
    for (const std::string& remark : report.remarks) {
        flow.text(remark, Font::body, ui.colours().muted, 4);
    }
}

}  // namespace highwater::panels
