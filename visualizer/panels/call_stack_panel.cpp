#include "visualizer/panels/call_stack_panel.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "highwater/channel/handler_class.hpp"
#include "visualizer/embedded/netty_names.hpp"
#include "visualizer/embedded/real_statement.hpp"
#include "visualizer/text/java_frames.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::panels {
namespace {

using layout::Font;
using layout::Rect;

/// A frame that only says whom an event of the simulator's is about, or what class a handler has.
bool is_no_call(std::string_view frame) {
    return frame == "peer" || frame == "ask" || frame == "cancel" ||
           frame.starts_with(class_frame_prefix);
}

/// Innermost first, and no more than anyone would read.
std::vector<std::string> calls_of(const playback::Run& run, const trace::Event& event) {
    constexpr std::size_t deepest = 64;
    const trace::Tables& tables = run.trace().tables;
    std::vector<std::string> calls;
    for (auto frame = event.frame; frame != 0 && calls.size() < deepest;
         frame = tables.frames[frame].caller) {
        calls.push_back(run.names()[tables.frames[frame].function]);
    }
    std::erase_if(calls, is_no_call);
    if (!calls.empty() && text::is_java_frame(calls.front())) {
        return calls;
    }
    const trace::Site& site = tables.sites[event.site];
    const std::string innermost = text::one_line(site.function);
    // The line of a call that a learner or a lesson makes lies outside the frames that it leads to.
    const bool is_outside = site.file.starts_with("lessons/") || site.file == run.listing().file;
    const bool is_inside = !is_outside || !embedded::netty_name_of(innermost).empty();
    if (!calls.empty() && !innermost.empty() && !innermost.ends_with(calls.front()) && is_inside &&
        !embedded::is_plumbing(site.file) && !embedded::serves_the_trace(innermost)) {
        calls.insert(calls.begin(), innermost);
    }
    return calls;
}

/// The service's own frames stand out, and only they keep their lines.
void draw_java_frame(widgets::Ui& ui, Rect row, std::string_view frame, bool is_innermost) {
    const bool is_own = !text::is_library_frame(frame);
    std::string_view call = text::without_package(frame);
    if (!is_own || ui.width(Font::code, call) > row.w) {
        call = call.substr(0, call.find('('));
    }
    const layout::Palette& colours = ui.colours();
    const layout::Colour others = is_innermost ? colours.text : colours.muted;
    ui.label(row, ui.excerpt(std::string(call), Font::code, row.w), Font::code,
             is_own ? colours.flushed : others);
}

}  // namespace

void draw_call_stack(widgets::Ui& ui, Rect area, const playback::Cursor& cursor) {
    constexpr float row_height = 17;
    const layout::Palette& colours = ui.colours();
    Rect heading = area.cut_top(22);
    ui.caption(heading.cut_left(90), words::call_stack);
    const trace::Event* event = cursor.event();
    const auto calls = event != nullptr && cursor.position() != cursor.run().opening()
                           ? calls_of(cursor.run(), *event)
                           : std::vector<std::string>{};
    if (calls.empty()) {
        ui.label(area.cut_top(row_height),
                 text::is_of_a_jvm(cursor.run().trace().tables) ? words::no_stack_taken
                                                                : words::no_calls,
                 Font::small, colours.muted);
        return;
    }

    const std::size_t shown = std::min(calls.size(), static_cast<std::size_t>(area.h / row_height));
    std::string aside = cursor.run().names()[event->thread];
    if (shown < calls.size()) {
        aside += " · " + words::outer_calls(calls.size() - shown);
    }
    ui.label(heading, aside, Font::small, colours.muted, layout::Align::right);
    if (ui.hovers(area)) {
        std::string whole;
        for (const std::string& call : calls) {
            const std::string_view netty = embedded::netty_name_of(call);
            whole.insert(0, std::string(netty.empty() ? call : netty) + "\n");
        }
        ui.hint({std::string(words::whole_stack), whole});
    }
    for (std::size_t depth = shown; depth-- > 0;) {
        Rect row = area.cut_top(row_height);
        std::string_view call = calls[depth];
        if (text::is_java_frame(call)) {
            draw_java_frame(ui, row, call, depth == 0);
            continue;
        }
        if (ui.width(Font::code, call) > row.w) {
            call.remove_prefix(call.rfind(':') + 1);  // The method says more than its class.
        }
        row.cut_left(std::clamp(row.w - ui.width(Font::code, call), 0.F,
                                7 * static_cast<float>(shown - 1 - depth)));
        ui.label(row, call, Font::code, depth == 0 ? colours.text : colours.muted);
    }
}

}  // namespace highwater::panels
