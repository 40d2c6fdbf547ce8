#include "visualizer/layout/stage_part.hpp"

#include <algorithm>
#include <utility>

#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

using enum trace::EventKind;

const trace::Event& event_on_stage(const playback::Cursor& cursor) {
    static const trace::Event blank;
    const bool at_rest = cursor.position() == 0 || cursor.position() == cursor.run().opening();
    return at_rest ? blank : *cursor.event();
}

}  // namespace

StagePart::StagePart(const StageView& view, const ListSurvey& list, Scene& scene)
    : view_(view),
      list_(list),
      colours_(view.palette),
      names_(view.cursor.run().names()),
      snapshot_(view.cursor.snapshot()),
      channel_(view.cursor.channel(view.channel)),
      event_(event_on_stage(view.cursor)),
      scene_(scene) {}

StagePart::Panel StagePart::panel(Rect area, std::string_view caption, float tallest) const {
    Pen frame = pen(caption);
    frame.box(area, {.fill = colours_.panel, .rounding = 8});
    Rect body = area.inset(14, 7);
    const bool has_much_room = body.h - 70 > tallest;
    if (has_much_room) {
        body = body.centred(body.w, 32 + tallest);
    }
    Rect heading = body.cut_top(22, has_much_room ? 10 : 0);
    body = body.centred(body.w, std::min(body.h, tallest));
    frame.label(heading.cut_left(width(Font::caption, caption), 12), caption, Font::caption,
                colours_.muted, Align::left);
    return {heading, body};
}

void StagePart::claim(text::Part part, Rect area) const {
    std::erase_if(scene_.regions, [part](const Region& region) { return region.part == part; });
    scene_.regions.push_back({part, area});
}

void StagePart::badge(std::string_view thing, Rect rect, std::string_view word, Colour colour,
                      text::Explanation explanation, trace::Id id) const {
    Pen capsule = pen(thing, id);
    const bool is_quiet = colour == colours_.muted;
    capsule.box(rect, {is_quiet ? colours_.panel : colours_.tint(colour),
                       is_quiet ? colours_.border : colour, rect.h / 2});
    capsule.label(rect, word, Font::caption, colour);
    capsule.explain(rect, std::move(explanation));
}

void StagePart::writability_badge(Rect rect, const trace::ChannelState& channel,
                                  trace::Id id) const {
    std::string_view word = channel.writable() ? words::writable : words::unwritable;
    if (channel.detached) {
        word = channel.socket.closed ? words::closed : words::detached;
    }
    Colour colour = channel.writable() ? colours_.good : colours_.bad;
    if (!channel.known.has(trace::Aspect::writability)) {
        word = words::unknown;
        colour = colours_.muted;
    }
    badge("writability", rect, word, colour, text::about::writability(channel), id);
}

void StagePart::remark(std::string_view thing, Rect rect, std::string_view words) const {
    pen(thing).label(rect, words, width(Font::body, words) <= rect.w ? Font::body : Font::small,
                     colours_.muted);
}

std::vector<StagePart::Layer> StagePart::layers_of_pending() const {
    const trace::PendingParts& parts = list_.pending;
    std::int64_t in_handlers = 0;
    for (const trace::HandlerState& handler : channel_.handlers) {
        trace::add(in_handlers, handler.counted);
    }
    for (const auto& [leaver, charge] : channel_.charges_left) {
        trace::add(in_handlers, charge);
    }
    // A handler tells of a charge just before it makes it.
    in_handlers = std::max<std::int64_t>(std::min(in_handlers, parts.tasks), 0);
    std::vector<Layer> layers{
        {words::standings[2], parts.unlinked, colours_.muted},
        {words::standings[0], parts.flushed, colours_.flushed},
        {words::standings[1], parts.unflushed, colours_.unflushed},
        {words::handlers, in_handlers, colours_.handler},
        {words::tasks, parts.tasks - in_handlers, colours_.task},
    };
    std::int64_t unexplained = channel_.pending;
    for (const Layer& layer : layers) {
        trace::add(unexplained, -std::max<std::int64_t>(layer.bytes, 0));
    }
    layers.insert(layers.begin(), {words::unknown, unexplained, colours_.muted});
    return layers;
}

float StagePart::x_on(Rect bar, std::int64_t bytes, double scale) {
    return bar.x + 2 + (bar.w - 4) * fraction(static_cast<double>(bytes), scale);
}

Rect StagePart::meter(Pen& pen, Rect bar, std::span<const Layer> layers, double scale) const {
    pen.box(bar, {colours_.well, colours_.border, 5});
    Rect free = bar.inset(2, 2);
    for (const auto& [name, bytes, colour] : layers) {
        // A few bytes must still show.
        const float length = bytes > 0 ? std::max(x_on(bar, bytes, scale) - bar.x - 2, 2.F) : 0;
        pen.box(free.cut_left(std::min(length, free.w)), {colour, {}, 3});
    }
    return free;
}

StagePart::Activity StagePart::activity_of(trace::NameId thread) const {
    const trace::ThreadState& state = snapshot_.thread(thread);
    if (state.wait && !state.is_signalled) {
        const auto cause = static_cast<std::size_t>(*state.wait);
        return {say(words::waits_for.at(cause)), say(words::waits_in_short.at(cause)), true};
    }
    if (snapshot_.blocker_of(thread) != 0) {
        return {say(words::waits_for_the_lock), say(words::blocked), true};
    }
    const auto plain = [](text::Words word) { return Activity{say(word), say(word)}; };
    if (state.has_ended || state.wait) {
        return plain(state.has_ended ? words::finished : words::woken);
    }
    const bool is_executor = snapshot_.executors.contains(thread) || thread == channel_.loop;
    const trace::ExecutorState& executor = snapshot_.executor(thread);
    if (executor.running) {
        return {
            words::running_task(names_.task(executor.running->label, executor.running->message)),
            say(words::running)};
    }
    if (at_work(thread)) {
        return plain(words::running);
    }
    if (is_executor) {
        return plain(executor.unlisted == trace::not_known ? words::unknown
                     : executor.asleep                     ? words::asleep
                                                           : words::awake);
    }
    // Between its calls into Netty, a thread may be doing anything, unless its waits are recorded.
    return snapshot_.recorded.has(trace::Aspect::waits)
               ? plain(words::can_run)
               : Activity{say(words::elsewhere), say(words::elsewhere_in_short)};
}

bool StagePart::at_work(trace::NameId thread) const {
    return thread == event_.thread && event_.kind != step && event_.kind != peer_read &&
           event_.kind != peer_reset && event_.kind != peer_holds && event_.kind != loop_asleep &&
           event_.kind != checkpoint_ended && event_.kind != gap;
}

std::optional<std::int64_t> StagePart::read_by_peer() const {
    const trace::SocketState& socket = channel_.socket;
    const bool is_known = view_.cursor.run().trace().header.time == trace::TimeKind::simulated &&
                          knows(trace::Aspect::kernel) && knows(trace::Aspect::sends) &&
                          !socket.reset;
    return is_known && socket.sent > 0 && socket.held >= 0
               ? std::optional(socket.sent - socket.held)
               : std::nullopt;
}

bool StagePart::just(trace::EventKind kind) const {
    return event_.kind == kind && event_.channel == view_.channel;
}

bool StagePart::follows(trace::Id message) const {
    return message != 0 && message == view_.followed;
}

text::Words StagePart::remark_on(Standing standing) const {
    if (standing == Standing::flushed && (!channel_.socket.op_write || channel_.unsent == 0)) {
        return channel_.unsent > 0 ? words::not_yet_sent : words::about_to_leave;
    }
    return words::standing_remarks.at(static_cast<std::size_t>(standing));
}

Colour StagePart::colour_of(Standing standing) const {
    if (standing == Standing::unlinked) {
        return colours_.muted;
    }
    return standing == Standing::flushed ? colours_.flushed : colours_.unflushed;
}

BoxStyle StagePart::card_style(Colour colour, trace::Id message, bool active) const {
    if (follows(message)) {
        return {colours_.tint(colour), colours_.followed, 6, 2.5F};
    }
    return {colours_.tint(colour), active ? colours_.text : colour, 6, active ? 2.F : 1.25F};
}

}  // namespace highwater::layout
