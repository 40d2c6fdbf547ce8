
#include <algorithm>
#include <cmath>
#include <string>

#include "visualizer/layout/stage_part.hpp"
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
        auto [heading, body] = panel(area, words::socket);
        add_state(heading);
        body = body.centred(body.w, std::min(body.h, 124.F));
        const float line = (body.h - 4) * 0.3F;
        const auto row = [&](Rect rect, std::string_view caption) {
            pen(caption).label(rect.cut_left(88), caption, Font::small, colours_.muted,
                               Align::left);
            return rect;
        };
        add_spins(row(body.cut_top(line), words::last_do_write));
        add_call(row(body.cut_top(line, 4), words::last_call));
        add_send_buffer(row(body.centred(body.w, std::min(body.h, 32.F)), words::send_buffer));
    }

private:
    void add_state(Rect row) const {
        std::string_view state = socket_.op_write ? words::op_write_set : words::op_write_clear;
        Colour colour = socket_.op_write ? colours_.bad : colours_.muted;
        text::Explanation explanation = text::about::op_write(socket_.op_write);
        if (socket_.closed || socket_.output_shut_down) {
            state = socket_.closed ? words::closed : words::shut_down;
            colour = colours_.bad;
            explanation = text::about::writability(channel_);
        }
        badge("socket state", row.cut_right(118, 12).inset(0, 1), state, colour,
              std::move(explanation));
        if (socket_.gather_limit > 0) {
            Pen limit = pen("gather limit");
            const Rect rect = row.cut_right(std::min(row.w, 200.F));
            limit.label(rect, words::gather_limit(socket_.gather_limit), Font::small,
                        just(gather_limit_set) ? colours_.text : colours_.muted, Align::right);
            limit.explain(rect, text::about::last_call(socket_));
        }
    }

    void add_spins(Rect row) const {
        Pen spins = pen("spins");
        spins.explain(row, text::about::spins(socket_));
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
            line.label(row, words::no_call, Font::small, colours_.muted, Align::left);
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

    void add_send_buffer(Rect row) const {
        const Rect peer = row.cut_right(socket_.reset ? 42 : 34, 34);
        // Beside a run with a larger buffer, this one is as much shorter.
        const std::int64_t capacity = std::max(socket_.capacity, socket_.held);
        Rect beside = row;
        if (capacity < view_.yardstick.send_buffer) {
            row = beside.cut_right(
                6 + std::max((row.w - 6) * fraction(capacity, view_.yardstick.send_buffer), 3.F));
        } else {
            beside.w = 0;
        }
        Pen buffer = pen("send buffer");
        buffer.box(row, {colours_.well, colours_.border});
        buffer.explain(row, text::about::send_buffer(socket_));
        const Colour flow = socket_.reset     ? colours_.bad
                            : just(peer_read) ? colours_.good
                                              : colours_.muted;
        buffer.arrow(row.mid_right(), peer.mid_left() - Point{6, 0}, flow);
        Pen end = pen("peer");
        end.label(peer, socket_.reset ? words::reset : words::peer, Font::body,
                  socket_.reset ? colours_.bad : colours_.text, Align::left);
        end.explain(peer, text::about::peer(socket_));

        // The oldest bytes are next to the peer. Slivers too thin to see are drawn as one.
        Rect free = row.inset(3, 3);
        const float full = free.w;
        const float empty_edge = free.right() - full * fraction(socket_.held, capacity);
        for (const trace::Segment& segment : socket_.segments) {
            const float share = std::min(full * fraction(segment.bytes, capacity), free.w);
            if (share < 5) {
                break;
            }
            add_segment(segment, free.cut_right(share).inset(0.75F, 0));
        }
        if (socket_.held > 0 && (free.right() - empty_edge > 0.5F || free.w == full)) {
            pen("slivers").box(free.cut_right(std::max(free.right() - empty_edge, 3.F)),
                               {segment_colour(), {}, 3});
        }
        buffer.label_to_fit((free.w > beside.w ? free : beside).inset(6, 0),
                            {words::held(socket_.held, socket_.capacity), ""}, Font::small,
                            colours_.muted, Align::left);
    }

    [[nodiscard]] Colour segment_colour() const {
        return mix(colours_.panel, colours_.good, 0.35F);
    }

    void add_segment(const trace::Segment& segment, Rect rect) const {
        Pen bytes = pen("segment", segment.message, {.entrance = {-40, -30}, .exit = {50, 0}});
        bytes.box(rect, {segment_colour(), follows(segment.message) ? colours_.followed : Colour{},
                         3, 2});
        if (rect.w >= 28) {  // Any narrower, and only the names with thin digits would show.
            bytes.label_to_fit(rect, {text::message_name(segment.message), ""}, Font::small,
                               colours_.text);
        }
        bytes.explain(rect, text::about::segment(segment), segment.message);
    }

    const trace::SocketState& socket_ = channel_.socket;
};

}  // namespace

void lay_out_socket(const StagePart& part, Rect area) { SocketPart(part).lay_out(area); }

}  // namespace highwater::layout
