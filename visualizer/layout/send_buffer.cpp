#include "visualizer/layout/send_buffer.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>
#include <vector>

#include "visualizer/layout/message_names.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {

using enum trace::EventKind;

namespace {

constexpr std::size_t most_segments = 256;
/// Any narrower, and only the names with thin digits would show.
constexpr float narrowest_name = 28;

}  // namespace

void SendBuffer::lay_out(Rect area) const {
    auto [heading, body] = panel(area, words::send_buffer_part, tallest_buffer);
    // While all is well, a reader who has not met OP_WRITE need not see it.
    if (socket_.op_write || socket_.closed || socket_.output_shut_down) {
        add_state(heading);
    }
    if (body.h < 64) {
        pen("level").label_to_fit(heading, {level(), ""}, Font::small, colours_.text, Align::left);
    } else {
        add_captions(body.cut_bottom(20, 6));
    }
    add_bar(body);
}

void SendBuffer::add_captions(Rect row) const {
    if (const std::optional<std::int64_t> read = read_by_peer()) {
        const Rect place = row.cut_right(
            std::max(row.w - width(Font::small, words::in_the_kernel(level())) - 12, 0.F));
        const std::int64_t silence = silence_ns();
        const std::string plain = words::peer_has_read(*read);
        pen("read").label_to_fit(
            place,
            {silence > 0 ? words::peer_read_lately(*read, text::duration_of_ns(silence)) : plain,
             plain, ""},
            Font::small, colours_.text, Align::right);
    }
    pen("level").label_to_fit(row, {words::in_the_kernel(level()), level()}, Font::small,
                              colours_.text, Align::left);
}

std::int64_t SendBuffer::silence_ns() const {
    const playback::Positions& reads = history().peer_reads;
    const auto later = std::ranges::upper_bound(reads, view_.cursor.position());
    return later == reads.begin()
               ? 0
               : snapshot_.time_ns - view_.cursor.run().event_at(*(later - 1))->time_ns;
}

std::string SendBuffer::level() const {
    if (!knows(trace::Aspect::kernel)) {
        return say(words::unknown);
    }
    if (socket_.capacity <= 0) {
        return words::size(text::grouped(socket_.held));
    }
    return socket_.held >= socket_.capacity ? words::full_with(socket_.held)
                                            : words::held(socket_.held, socket_.capacity);
}

void SendBuffer::add_state(Rect& row) const {
    std::string_view state = socket_.op_write ? words::op_write_set : words::op_write_clear;
    Colour colour = socket_.op_write ? colours_.flushed : colours_.muted;
    text::Explanation explanation = text::about::op_write(socket_.op_write);
    if (!knows(trace::Aspect::write_interest)) {
        state = words::op_write_unknown;
        explanation = text::about::not_recorded();
    }
    if (socket_.closed || socket_.output_shut_down) {
        state = socket_.closed ? words::closed : words::shut_down;
        colour = colours_.text;
        explanation = text::about::writability(channel_);
    }
    if (width(Font::caption, state) + 16 > row.w) {
        state = socket_.closed || socket_.output_shut_down ? words::shut : words::op_write;
    }
    const float wide = std::min(std::max(width(Font::caption, state) + 16, 118.F), row.w);
    badge("socket state", row.cut_right(wide, 12).inset(0, 1), state, colour,
          std::move(explanation));
}

void SendBuffer::add_bar(Rect row) const {
    add_peer(row);
    if (socket_.peer_holds != trace::not_known) {
        add_buffer_of_peer(row);
    }
    Pen buffer = pen("send buffer");
    if (!knows(trace::Aspect::kernel)) {
        buffer.dashed_box(row, {}, colours_.border);
        buffer.label(row, words::unknown, Font::small, colours_.muted);
        buffer.explain(row, text::about::not_recorded());
        return;
    }
    // Beside a run with a larger buffer, this one is as much shorter.
    const std::int64_t capacity = std::max(socket_.capacity, socket_.held);
    Rect beside = row;
    if (capacity < view_.yardstick.send_buffer) {
        row = beside.cut_right(
            6 + std::max((row.w - 6) * fraction(capacity, view_.yardstick.send_buffer), 3.F));
    } else {
        beside.w = 0;
    }
    buffer.box(row, {colours_.well, colours_.border});
    buffer.explain(row, text::about::send_buffer(socket_));
    const Rect free = add_segments(row, capacity);
    if (view_.parts.contains(text::Part::socket)) {
        buffer.label_to_fit((free.w > beside.w ? free : beside).inset(6, 0), {level(), ""},
                            Font::small, colours_.muted, Align::left);
    } else if (socket_.held == 0) {
        buffer.label_to_fit(free, {words::empty, ""}, Font::body, colours_.muted);
    } else if (row.w - free.w < narrowest_name + 6) {
        add_names_beside(free);
    }
}

void SendBuffer::add_names_beside(Rect free) const {
    std::vector<trace::Id> messages;
    for (const trace::Segment& segment : socket_.segments) {
        if (segment.message == 0 || messages.size() == most_segments) {
            return;
        }
        messages.push_back(segment.message);
    }
    if (!messages.empty()) {
        pen("slivers' names")
            .label_to_fit(free.inset(6, 0), {name_of_messages(messages), ""}, Font::small,
                          colours_.good, Align::right);
    }
}

void SendBuffer::add_peer(Rect& row) const {
    const Rect peer = row.cut_right(socket_.reset ? 76 : 34, 30);
    const Colour flow = socket_.reset     ? colours_.bad
                        : just(peer_read) ? colours_.good
                                          : colours_.muted;
    Pen end = pen("peer");
    const Point far = peer.mid_left() - Point{6, 0};
    end.arrow(socket_.reset ? far : row.mid_right(), socket_.reset ? row.mid_right() : far, flow);
    end.label(peer, socket_.reset ? words::reset : words::peer, Font::body,
              socket_.reset ? colours_.bad : colours_.text, Align::left);
    end.explain(peer, text::about::peer(socket_));
}

void SendBuffer::add_buffer_of_peer(Rect& row) const {
    const Rect bar = row.cut_right(std::floor(row.w * 0.5F) - 10, 20);
    Pen theirs = pen("peer's buffer");
    theirs.arrow(row.mid_right(), bar.mid_left(), colours_.muted);
    const std::array layers{Layer{{}, socket_.peer_holds, segment_colour()}};
    meter(theirs, bar, layers,
          static_cast<double>(std::max(socket_.peer_capacity, socket_.peer_holds)));
    theirs.label_to_fit(bar.inset(4, 0),
                        {words::buffer_of_reader(socket_.peer_holds),
                         words::buffer_of_reader_in_short(text::compact(socket_.peer_holds)),
                         text::compact(socket_.peer_holds), ""},
                        Font::small, colours_.text);
    theirs.explain(bar, text::about::buffer_of_peer(socket_));
}

// The oldest bytes are next to the peer. Slivers too thin to see are drawn as one.
Rect SendBuffer::add_segments(Rect bar, std::int64_t capacity) const {
    Rect free = bar.inset(3, 3);
    const float full = free.w;
    const float empty_edge = free.right() - full * fraction(socket_.held, capacity);
    float slivers = 0;
    for (const trace::Segment& segment : socket_.segments | std::views::take(most_segments)) {
        const float share = std::min(full * fraction(segment.bytes, capacity), free.w - slivers);
        if (share < 5) {
            slivers += share;
            continue;
        }
        if (slivers > 0) {
            pen("slivers before", segment.message)
                .box(free.cut_right(std::exchange(slivers, 0)), {segment_colour(), {}, 1});
        }
        add_segment(segment, free.cut_right(share).inset(0.75F, 0));
    }
    if (socket_.held > 0 && (free.right() - empty_edge > 0.5F || free.w == full)) {
        pen("slivers").box(free.cut_right(std::max(free.right() - empty_edge, 3.F)),
                           {segment_colour(), {}, 3});
    }
    return free;
}

void SendBuffer::add_segment(const trace::Segment& segment, Rect rect) const {
    Pen bytes = pen("segment", segment.message, {.entrance = {-40, -30}, .exit = {50, 0}});
    bytes.box(rect,
              {segment_colour(), follows(segment.message) ? colours_.followed : Colour{}, 3, 2});
    if (rect.w >= narrowest_name && segment.message != 0) {
        // The kernel may have only a part of the message.
        const std::string size = words::size(text::grouped(segment.bytes));
        const bool has_size = rect.h >= 36 && width(Font::small, size) + 4 <= rect.w;
        Rect lines = rect.centred(rect.w, has_size ? 34 : 17);
        bytes.label_to_fit(lines.cut_top(17), {text::message_name(segment.message), ""},
                           Font::small, colours_.text);
        bytes.label(lines, has_size ? size : "", Font::small, colours_.text);
    }
    bytes.explain(rect, text::about::segment(segment), segment.message);
}

void lay_out_send_buffer(const StagePart& part, Rect area) { SendBuffer(part).lay_out(area); }

}  // namespace highwater::layout
