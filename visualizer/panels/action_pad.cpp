#include "visualizer/panels/action_pad.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

// The buttons are labelled in the scenario language itself, which is not translated.
namespace highwater::panels {
namespace {

namespace keys = text::keys;
using fmt::format;
using layout::Font;
using layout::Rect;

constexpr float pad_row_height = 25;
constexpr float pad_gap = 4;

struct Action {
    std::string_view label;
    std::string step;
    std::string_view key;
    bool enabled = true;
};

}  // namespace

std::optional<std::string> ActionPad::draw(widgets::Ui& ui, Rect area,
                                           const trace::ChannelState& channel,
                                           trace::Id last_message) {
    draw_choices(ui, area, last_message);
    const std::string times = times_ > 1 ? format(" x{}", times_) : "";
    const bool bit_is_set = (channel.unwritable_bits & 2U) != 0;
    const std::vector<std::vector<Action>> rows{
        {{"write", format("{} write {}{}", actor_, message(), times), keys::write.name},
         {"write-flush", format("{} write-flush {}{}", actor_, message(), times),
          keys::write_and_flush.name},
         {"flush", actor_ + " flush", keys::flush.name},
         {"cancel", format("{} cancel m{}", actor_, last_message), "", last_message != 0}},
        {{"close", actor_ + " close"},
         {"shutdown", actor_ + " shutdown-output"},
         {"user-bit", format("{} user-bit 1 {}", actor_, bit_is_set ? "clear" : "set")},
         {words::set_marks, format("{} watermarks {} {}", actor_, size_ / 2, size_)}},
        {{"loop task", "loop task" + times, keys::run_task.name},
         {"loop select", "loop select"},
         {"loop run", "loop run", keys::run_loop.name},
         {"wait", "wait 1000"}},
        {{"peer read", format("peer read {}", size_)},
         {words::read_all, "peer read all", keys::peer_reads.name},
         {"reset", "peer reset"},
         {"ask", actor_ + " ask"}},
        {{words::limit_each_call, format("socket limit {}", size_)},
         {words::no_limit, "socket limit none"}},
    };

    std::optional<std::string> pressed;
    for (const std::vector<Action>& actions : rows) {
        Rect row = area.cut_top(pad_row_height, pad_gap);
        const float width = (row.w + pad_gap) / static_cast<float>(actions.size()) - pad_gap;
        for (const Action& action : actions) {
            if (widgets::button(ui, row.cut_left(width, pad_gap), action.label,
                                {.key = {action.key, words::adds_step(action.step)},
                                 .enabled = action.enabled,
                                 .font = Font::small})) {
                pressed = action.step;
            }
        }
    }
    return pressed;
}

void ActionPad::draw_choices(widgets::Ui& ui, Rect& area, trace::Id last_message) {
    const auto choose = [&](Rect rect, std::string& choice, std::string_view hint,
                            const std::vector<std::string>& items) {
        if (const auto chosen = widgets::menu(ui, rect, choice, items, hint)) {
            choice = items[*chosen];
        }
    };
    const float half = (area.w - pad_gap) / 2;
    Rect row = area.cut_top(pad_row_height, pad_gap);
    choose(row.cut_left(half, pad_gap), actor_, words::actor_hint,
           {"loop", "app", "app2", "on writable", "on unwritable",
            format("on done m{}", std::max(last_message, 1U))});
    if (widgets::button(ui, row.cut_right(44, pad_gap), words::void_promise,
                        {.key = {.purpose = words::void_hint},
                         .selected = void_promise_,
                         .font = Font::small})) {
        void_promise_ = !void_promise_;
    }
    choose(row, form_, words::form_hint,
           {"direct", "heap", "composite", "file", "object", "bad-object"});

    row = area.cut_top(pad_row_height, pad_gap);
    widgets::slider(ui, row.cut_left(half, pad_gap), words::message_size, size_, {1, 1 << 20});
    widgets::slider(ui, row, words::repetitions, times_, {1, 1024});
}

std::string ActionPad::message() const {
    std::string words = format("{} {}", form_, size_);
    if (form_ == "direct") {
        words = std::to_string(size_);
    } else if (form_ == "composite") {
        words = format("composite {}+{}", size_ / 2, size_ - size_ / 2);
    } else if (form_ == "bad-object") {
        words = form_;
    }
    return void_promise_ ? words + " void" : words;
}

}  // namespace highwater::panels
