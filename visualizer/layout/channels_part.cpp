#include <algorithm>
#include <array>
#include <ranges>
#include <string>
#include <vector>

#include "highwater/trace/whereabouts.hpp"
#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

using trace::Aspect;

/// A few channels side by side, each with what comes in and what goes out. Many are ranked.
class ChannelsPart : StagePart {
public:
    explicit ChannelsPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        const auto count = static_cast<float>(view_.cursor.run().channels().size());
        const float each = (area.w - 28 + card_gap) / std::max(count, 1.F) - card_gap;
        if (count <= most_cards && each >= narrowest_card) {
            add_cards(panel(area, words::channels_part, 310).body);
        } else {
            const auto [heading, body] = panel(area, words::channels_part);
            add_ranking(heading, body);
        }
    }

private:
    static constexpr int most_cards = 3;
    static constexpr float card_gap = 30;
    static constexpr float narrowest_card = 168;

    // A few

    /// Bytes go from left to right, so a listener comes first, and then one that is only read.
    void add_cards(Rect area) const {
        const auto all = view_.cursor.run().channels();
        std::vector<trace::Id> ids(all.begin(), all.end());
        std::ranges::stable_partition(
            ids, [this](trace::Id id) { return view_.digest->history_of(id).writes.empty(); });
        std::ranges::stable_partition(ids, [this](trace::Id id) { return listens(id); });
        const Rect footer = area.cut_bottom(30);
        const auto count = static_cast<float>(ids.size());
        const float each = std::min((area.w + card_gap) / count - card_gap, 460.F);
        area = area.centred(count * (each + card_gap) - card_gap, area.h);
        std::vector<Rect> cards;
        for (const trace::Id id : ids) {
            add_card(id, cards.emplace_back(area.cut_left(each, card_gap)));
        }
        const std::size_t first_relay = !ids.empty() && listens(ids.front()) ? 2 : 1;
        for (std::size_t index = 1; index < ids.size(); ++index) {
            if (snapshot_.channel(ids[index]).fed_by == ids[index - 1]) {
                add_relay(ids[index], cards[index - 1], cards[index],
                          index == first_relay ? footer : Rect{});
            }
        }
    }

    [[nodiscard]] bool listens(trace::Id id) const {
        return snapshot_.channel(id).identity.listens;
    }

    void add_card(trace::Id id, Rect rect) const {
        const trace::ChannelState& channel = snapshot_.channel(id);
        const Digest::History& history = view_.digest->history_of(id);
        const bool shows_input = history.has_input;
        const bool shows_output = !history.writes.empty() || !shows_input;
        Pen card = pen("channel", id);
        card.box(rect, {colours_.well, event_.channel == id ? colours_.muted : colours_.border, 8});
        card.explain(rect, text::about::channel(id, names_), 0, id);

        Rect inside = rect.inset(10, 6);
        Rect title = inside.cut_top(22, 2);
        add_state(id, rect.w > 270 ? title.cut_right(104, 6) : inside.cut_top(20, 2).cut_left(104),
                  shows_output);
        card.label_to_fit(title, {names_.channel(id), words::channel_number(id)}, Font::strong,
                          colours_.text, Align::left);

        if (event_.kind == trace::EventKind::writability_fired && event_.channel == id &&
            inside.h > 190) {
            pen("event", id)
                .label_to_fit({inside.x, inside.y, inside.w, 18},
                              {words::gets_the_event, words::event}, Font::strong, colours_.handler,
                              Align::left);
        }

        const float rows = (shows_input ? 1.F : 0.F) + (shows_output ? 2.F : 1.F);
        const float row = std::min(inside.h / rows, 80.F);
        inside = inside.centred(inside.w, row * rows);
        if (shows_input) {
            add_input(id, inside.cut_top(row));
        }
        if (shows_output) {
            add_output(id, inside.cut_top(row));
            if (listens(id)) {
                pen("listener", id)
                    .label_to_fit(inside.centred(inside.w, 17),
                                  {words::only_accepts, words::never_writes, ""}, Font::small,
                                  colours_.muted, Align::left);
            } else {
                add_kernel(id, inside.cut_top(row));
            }
        } else if (channel.input.waiting > 0) {
            Pen held_back = pen("held back", id);
            Rect lines = inside.centred(inside.w, 38);
            held_back.label_to_fit(lines.cut_top(17),
                                   {words::peer_holds_back, words::peer_holds_back_in_short},
                                   Font::small, colours_.muted, Align::left);
            held_back.label(lines, words::size(text::grouped(channel.input.waiting)),
                            Font::prose_strong, colours_.text, Align::left);
        }
    }

    void add_state(trace::Id id, Rect rect, bool is_written_to) const {
        const trace::ChannelState& channel = snapshot_.channel(id);
        const bool knows_reads = channel.known.has(Aspect::reads);
        rect = rect.centred(rect.w, 20);
        if (listens(id)) {
            badge("reading", rect, words::listening, colours_.muted,
                  {words::listening, words::only_accepts}, id);
        } else if (knows_reads && channel.writable() && activity_of(channel.loop).is_stuck) {
            badge("reading", rect, words::not_read, colours_.bad,
                  {names_[channel.loop], activity_of(channel.loop).words}, id);
        } else if (knows_reads && !channel.input.auto_read && channel.writable()) {
            badge("reading", rect, words::reading_paused, colours_.unflushed,
                  text::about::auto_read(false), id);
        } else if (knows_reads && !is_written_to && channel.writable()) {
            badge("reading", rect, words::reading, colours_.good, text::about::auto_read(true), id);
        } else {
            // The channel on the stage has its own badge in other parts.
            writability_badge(rect, channel, ~id);
        }
    }

    /// A caption and a figure, over a bar. Returns the bar's place.
    Rect add_row(Pen& pen, Rect row, std::initializer_list<std::string_view> captions,
                 const std::string& figure, Colour colour) const {
        row = row.centred(row.w, std::min(row.h - 4, 46.F));
        Rect line = row.cut_top(17, 1);
        pen.label(line.cut_right(std::min(width(Font::small, figure), line.w), 6), figure,
                  Font::small, colour, Align::right);
        pen.label_to_fit(line, captions, Font::small, colours_.muted, Align::left);
        return row;
    }

    /// A buffer of the kernel's. It is on the scale of the pending bytes, and so may be tiny.
    void add_level(Pen& pen, Rect row, std::initializer_list<std::string_view> captions,
                   std::int64_t held, std::int64_t capacity) const {
        const bool is_full = capacity > 0 && held >= capacity;
        const std::string figure = held < 0    ? say(words::unknown)
                                   : is_full   ? words::full_with(held)
                                   : held == 0 ? say(words::empty)
                                               : words::size(text::grouped(held));
        Rect bar = add_row(pen, row, captions, figure, held > 0 ? colours_.text : colours_.muted);
        const double size = capacity > 0 ? std::min(static_cast<double>(capacity), scale_) : scale_;
        bar.w = std::max(4 + (bar.w - 4) * fraction(size, scale_), 16.F);
        const std::array layers{Layer{{}, held, mix(colours_.panel, colours_.good, 0.55F)}};
        meter(pen, bar, layers, size);
    }

    void add_input(trace::Id id, Rect row) const {
        const trace::ChannelState& channel = snapshot_.channel(id);
        Pen input = pen("receive buffer", id);
        add_level(input, row, {words::receive_buffer, words::incoming, ""},
                  channel.known.has(Aspect::reads) ? channel.input.held : trace::not_known,
                  channel.input.capacity);
        input.explain(row, text::about::receive_buffer(channel.input), 0, id);
    }

    void add_kernel(trace::Id id, Rect row) const {
        const trace::ChannelState& channel = snapshot_.channel(id);
        const bool is_known = channel.known.has(Aspect::kernel);
        Pen kernel = pen("kernel", id);
        add_level(kernel, row, {words::send_buffer, words::outgoing, ""},
                  is_known ? channel.socket.held : trace::not_known, channel.socket.capacity);
        kernel.explain(
            row, is_known ? text::about::send_buffer(channel.socket) : text::about::not_recorded(),
            0, id);
    }

    void add_output(trace::Id id, Rect row) const {
        const trace::ChannelState& channel = snapshot_.channel(id);
        const bool is_known = channel.known.has(Aspect::counter);
        const bool lists_all =
            channel.known.has(Aspect::list) && channel.unlisted == decltype(channel.unlisted){};
        Pen output = pen("channel's pending", id);
        const Rect bar = add_row(
            output, row,
            {lists_all ? words::pending_in(std::ssize(channel.entries)) : say(words::pending_name),
             words::pending_name, ""},
            is_known ? text::grouped(channel.pending) : say(words::unknown),
            channel.unwritable_bits != 0 ? colours_.bad : colours_.text);
        const std::array layers{Layer{{}, channel.pending, colours_.flushed}};
        meter(output, bar, layers, scale_);
        if (channel.known.has(Aspect::marks) && static_cast<double>(channel.high_mark) <= scale_) {
            const float x = x_on(bar, channel.high_mark, scale_);
            output.dashed_line({x, bar.y}, {x, bar.bottom() + 3}, colours_.text);
            if (row.bottom() - bar.bottom() >= 15) {
                output.label_to_fit(
                    {x + 4, bar.bottom(), bar.right() - x - 4, 15},
                    {words::mark_at(words::high_mark_name, channel.high_mark), words::high, ""},
                    Font::small, colours_.muted, Align::left);
            }
        }
        output.explain(row, text::about::pending_against_mark(channel), 0, id);
    }

    /// The arrow along which bytes go, and under it the one along which back-pressure should.
    void add_relay(trace::Id id, Rect from, Rect to, Rect footer) const {
        const trace::ChannelState& sink = snapshot_.channel(id);
        const bool is_paused = !snapshot_.channel(sink.fed_by).input.auto_read;
        pen("relay", id)
            .arrow(from.mid_right(), to.mid_left(), is_paused ? colours_.border : colours_.text);
        if (footer.h == 0 || activity_of(sink.loop).is_stuck ||
            (sink.unwritable_bits == 0 && !is_paused)) {
            return;
        }
        const Colour colour = is_paused ? colours_.unflushed : colours_.bad;
        const auto verdict = [&](const std::string& to_name, const std::string& from_name) {
            return !is_paused                  ? words::still_reading(to_name, from_name)
                   : sink.unwritable_bits != 0 ? words::so_paused(to_name, from_name)
                                               : words::still_paused(to_name, from_name);
        };
        const float y = footer.y + 10;
        Pen way_back = pen("back-pressure");
        if (is_paused) {
            way_back.line(to.mid_bottom(), {to.centre().x, y}, colour, 1.5F);
            way_back.line({to.centre().x, y}, {from.centre().x, y}, colour, 1.5F);
            way_back.arrow({from.centre().x, y}, from.mid_bottom(), colour);
        }
        way_back.label_to_fit({from.x, y + 3, to.right() - from.x, 17},
                              {verdict(words::quoted_name(names_.channel(id)),
                                       words::quoted_name(names_.channel(sink.fed_by))),
                               verdict(say(words::right_one), say(words::left_one))},
                              Font::small, colour);
    }

    // Many

    struct Rank {
        trace::Id id;
        trace::Held held;
        std::int64_t bytes;  ///< What is held, or else what Netty counts if only that is more.
    };

    void add_ranking(Rect heading, Rect body) const {
        constexpr float row_height = 26;
        std::vector<Rank> ranks;
        ranks.reserve(snapshot_.channels.size());
        std::int64_t unwritable = 0;
        std::int64_t unknown = 0;
        for (const auto& [id, channel] : snapshot_.channels) {
            const trace::Aspects known =
                channel.gaps_seen == snapshot_.gaps ? channel.known : trace::Aspects();
            const trace::Held held = held_by(snapshot_, id, channel);
            ranks.push_back(
                {id, held, held.or_count(known.has(Aspect::counter) ? channel.pending : 0)});
            unknown += known.has(Aspect::writability) ? 0 : 1;
            const bool is_full = channel.unwritable_bits != 0 && !channel.detached;
            unwritable += known.has(Aspect::writability) && is_full ? 1 : 0;
        }
        const std::string all = words::channels_count(std::ssize(ranks));
        const std::string summary =
            unknown == 0 ? words::of_which_unwritable(all, unwritable)
            : unwritable == 0
                ? words::of_which_unknown(all, unknown)
                : words::of_which_unknown(words::of_which_unwritable(all, unwritable), unknown);
        pen("channel count")
            .label_to_fit(heading, {summary, all}, Font::small, colours_.text, Align::right);

        const Rect rest = body.cut_bottom(18);
        const auto shown =
            std::min(std::ssize(ranks), static_cast<std::ptrdiff_t>(body.h / row_height));
        std::ranges::partial_sort(
            ranks, ranks.begin() + shown, [](const Rank& one, const Rank& other) {
                return std::pair(other.bytes, one.id) < std::pair(one.bytes, other.id);
            });
        const double scale =
            shown > 0
                ? view_.yardstick.scale_for(std::max(ranks.front().bytes, view_.yardstick.held))
                : 1;
        const auto listed = std::span(ranks).first(static_cast<std::size_t>(shown));
        float name_width = 30;
        for (const Rank& rank : listed) {
            name_width = std::max(name_width, width(Font::small, names_.channel(rank.id)) + 8);
        }
        for (const Rank& rank : listed) {
            add_rank(rank, body.cut_top(row_height), name_width, scale);
        }
        if (shown > 0 && shown < std::ssize(ranks)) {
            const Rank& last = ranks[static_cast<std::size_t>(shown) - 1];
            const std::int64_t more = std::ssize(ranks) - shown;
            pen("more channels")
                .label(rest,
                       last.bytes > 0 ? words::more_channels(more, last.bytes)
                                      : words::count_of(more, words::folded),
                       Font::small, colours_.muted, Align::left);
        }
    }

    void add_rank(const Rank& rank, Rect row, float name_width, double scale) const {
        const auto [id, held, bytes] = rank;
        Pen line = pen("channel", id);
        line.box(row.inset(-6, 1),
                 {colours_.flushed.faded(id == view_.channel ? 0.14F : 0), {}, 5});
        line.explain(row, text::about::channel(id, names_), 0, id);
        add_state(id, row.cut_right(104, 8), true);
        line.label_to_fit(row.cut_left(std::min({row.w * 0.48F, 200.F, name_width}), 6),
                          {names_.channel(id), words::channel_number(id)}, Font::small,
                          colours_.text, Align::left);
        const auto sum = [&rank](const std::string& number) {
            if (rank.bytes > rank.held.bytes) {
                return words::counts(number);
            }
            return rank.held.is_all ? words::size(number)
                   : rank.bytes > 0 ? words::at_least(words::size(number))
                                    : say(words::unknown);
        };
        line.label_to_fit(
            row.cut_right(row.w > 200 ? 112 : 72, 8),
            {sum(text::grouped(bytes)), sum(text::compact(bytes)), text::compact(bytes)},
            Font::small, colours_.text, Align::right);
        const std::array layers{
            Layer{{}, bytes, bytes > held.bytes ? colours_.muted : colours_.flushed}};
        meter(line, row.centred(row.w, 14), layers, scale);
    }

    [[nodiscard]] double shared_scale() const {
        std::int64_t most = view_.yardstick.pending;
        for (const trace::Id id : view_.cursor.run().channels() | std::views::take(most_cards)) {
            const trace::ChannelState& channel = snapshot_.channel(id);
            most = std::max({most, channel.pending, channel.socket.held, channel.input.held});
        }
        // A send buffer far larger than the marks would squeeze them out of sight.
        most = std::max(most, std::min(channel_.socket.capacity / 4, channel_.high_mark) * 4);
        return view_.yardstick.scale_for(most);
    }

    double scale_ = shared_scale();
};

}  // namespace

void lay_out_channels(const StagePart& part, Rect area) { ChannelsPart(part).lay_out(area); }

}  // namespace highwater::layout
