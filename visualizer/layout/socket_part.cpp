
#include <algorithm>
#include <cmath>
#include <string>

#include "visualizer/layout/send_buffer.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

using text::compact;

using enum trace::EventKind;

/// The write loop's spins, its latest system call, and the kernel's send buffer.
class SocketPart : StagePart {
public:
    explicit SocketPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        auto [heading, body] = panel(area, words::socket, 124);
        add_state(heading);
        const float line = (body.h - 4) * 0.3F;
        const auto row = [&](Rect rect, std::string_view caption) {
            pen(caption).label(rect.cut_left(88), caption, Font::small, colours_.muted,
                               Align::left);
            return rect;
        };
        add_spins(row(body.cut_top(line), words::last_do_write));
        add_call(row(body.cut_top(line, 4), words::last_call));
        SendBuffer(*this).add_bar(
            row(body.centred(body.w, std::min(body.h, 32.F)), words::send_buffer));
    }

private:
    void add_state(Rect row) const {
        SendBuffer(*this).add_state(row);
        if (socket_.gather_limit > 0) {
            Pen limit = pen("gather limit");
            const Rect rect = row.cut_right(std::min(row.w, 280.F));
            const auto change =
                just(gather_limit_set) ? as<gather_limit_set>(event_) : std::nullopt;
            const std::string now = words::gather_limit(socket_.gather_limit);
            limit.label_to_fit(
                rect,
                {change && change->old_value > 0
                     ? words::gather_limit_changed(change->old_value, change->new_value)
                     : now,
                 now},
                change ? Font::strong : Font::small, change ? colours_.text : colours_.muted,
                Align::right);
            limit.explain(rect, text::about::last_call(socket_));
        }
    }

    void add_spins(Rect row) const {
        Pen spins = pen("spins");
        spins.explain(row, text::about::spins(socket_));
        if (socket_.spin_count == 0 || socket_.spins_used < 0) {
            spins.label(row, words::unknown, Font::small, colours_.muted, Align::left);
            return;
        }
        // A cell is one spin, unless there are more than 16.
        const std::int64_t most = std::max<std::int64_t>(view_.yardstick.spin_count, 16);
        const auto cells = static_cast<int>(std::ceil(16 * fraction(socket_.spin_count, most)));
        const float used = 16 * fraction(socket_.spins_used, most);
        const float pitch = std::min((row.w - 130) / 16, 17.F);
        for (int cell = 0; cell < cells; ++cell) {
            spins.box(
                row.cut_left(pitch - 4, 4).centred(pitch - 4, 12),
                {static_cast<float>(cell) + 0.001F < used ? colours_.flushed : colours_.border,
                 {},
                 3});
        }
        row.cut_left(6);
        spins.label(row, words::spins(compact(socket_.spins_used), compact(socket_.spin_count)),
                    Font::small,
                    just(spins_left_set) || just(write_loop_began) ? colours_.text : colours_.muted,
                    Align::left);
    }

    void add_call(Rect row) const {
        Pen line = pen("call");
        line.explain(row, text::about::last_call(socket_));
        if (!socket_.last_call) {
            line.label(row, snapshot_.lacks_events ? words::unknown : words::no_call, Font::small,
                       colours_.muted, Align::left);
            return;
        }
        const trace::SystemCall& call = *socket_.last_call;
        add_slices(call, row.cut_left(row.w > 440 ? 132 : 72, 10));
        const std::string what =
            call.is_file ? std::string(words::file_call) : words::slices(call.slices);
        if (call.taken < 0) {
            line.label(row, words::call_failed(what, compact(call.offered)), Font::small,
                       colours_.bad, Align::left);
            return;
        }
        line.label_to_fit(row,
                          {words::call(what, call.offered, call.taken),
                           words::call_in_short(compact(call.taken), compact(call.offered))},
                          Font::small, colours_.text, Align::left);
    }

    /// The offer as a bar, with a notch between slices, filled as far as the kernel took it.
    void add_slices(const trace::SystemCall& call, Rect place) const {
        const float length = place.w * fraction(call.offered, view_.yardstick.offered);
        const Rect bar = place.centred(place.w, 12).cut_left(std::max(length, 3.F));
        const bool is_new = just(socket_sent) || just(socket_sent_file);
        Pen slices = pen("slices");
        slices.box(bar, {colours_.border, is_new ? colours_.text : Colour{}, 3});
        slices.box({bar.x, bar.y, bar.w * fraction(call.taken, call.offered), bar.h},
                   {colours_.good, {}, 3});
        const auto count = static_cast<int>(
            std::min(std::clamp<float>(static_cast<float>(call.slices), 1, 16), bar.w / 4));
        for (int notch = 1; notch < count; ++notch) {
            const float x = bar.x + bar.w * fraction(notch, count);
            slices.line({x, bar.y}, {x, bar.bottom()}, colours_.panel, 2);
        }
    }

    const trace::SocketState& socket_ = channel_.socket;
};

}  // namespace

void lay_out_socket(const StagePart& part, Rect area) { SocketPart(part).lay_out(area); }

}  // namespace highwater::layout
