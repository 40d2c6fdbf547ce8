#include "visualizer/layout/beats.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <span>
#include <utility>

#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

using enum trace::EventKind;
using trace::Fields;

/// Turns events into beats, one at a time.
class BeatWriter {
public:
    /// Where threads wait for each other, their cards must leave room for that.
    explicit BeatWriter(const playback::Run& run)
        : names_(run.names()), is_terse_(run.has(wait_began)) {}

    void add(const trace::Event& event, std::size_t position) {
        event_ = &event;
        position_ = position;
        visit(event, *this);
    }

    [[nodiscard]] Beats take() { return std::move(result_); }

    void operator()(Fields<write_called> call) {
        Beat& beat =
            begin(Beat::Kind::call, words::writes_message(text::message_name(event_->message)));
        beat.detail = call.flush ? words::and_flushes : "";
        beat.message = event_->message;
        calls_[event_->message] = position_;
        close_window();
    }

    void operator()(Fields<task_queued> /*queued*/) {
        if (Beat* call = own_last(Beat::Kind::call);
            call != nullptr && call->message == event_->message) {
            call->detail = words::as_a_task;
        }
    }

    void operator()(Fields<entry_created> /*created*/) {
        Beat* call = own_last(Beat::Kind::call);
        if (call != nullptr && call->message == event_->message &&
            call->detail != words::as_a_task) {
            call->detail = words::at_once;
            return;
        }
        Beat* work = own_last(Beat::Kind::work);
        Beat& beat = work != nullptr && work->message == 0 && is_terse_
                         ? *work
                         : begin(Beat::Kind::work, "");
        beat.title = words::links_message(text::message_name(event_->message));
        beat.message = event_->message;
        beat.cause = calls_[event_->message];
    }

    template <trace::EventKind Kind>
        requires trace::OneOf<Kind, socket_sent, socket_sent_file>
    void operator()(Fields<Kind> call) {
        if (call.taken > 0) {
            Beat& beat = work();
            beat.title = beat.message != 0 && !is_terse_ ? beat.title : say(words::sends);
            beat.detail = words::size(text::grouped(call.taken));
        } else if (Beat& beat = work(); beat.title.empty()) {
            beat.title = call.taken < 0 ? words::call_error : words::socket_full;
        }
    }

    /// Names what was sent, if the card says no more than that something was.
    void operator()(Fields<entry_progressed> /*progress*/) {
        if (Beat* beat = own_last(Beat::Kind::work);
            beat != nullptr && (beat->message == 0 || beat->message == event_->message)) {
            beat->message = event_->message;
            beat->title = words::sends_message(text::message_name(event_->message));
        }
    }

    void operator()(Fields<unwritable_changed> word) {
        is_unwritable_ = word.new_value != 0;
        Beat* last = own_last(Beat::Kind::work);
        if (is_terse_ && last != nullptr) {
            last->detail = is_unwritable_ ? words::now_unwritable : words::writable_again;
        } else if (!is_terse_) {
            begin(Beat::Kind::other, say(is_unwritable_ ? words::unwritable : words::writable),
                  say(event_->subject == 0 ? words::for_a_task : words::for_an_entry))
                .is_alarming = is_unwritable_;
        }
    }

    void operator()(Fields<writability_fired> fired) { is_inline_ = !fired.posted; }

    /// The event passes every handler, and gets one card.
    void operator()(Fields<handler_entered> /*entered*/) {
        const bool is_inline = std::exchange(is_inline_, false);
        const bool goes_on =
            !is_inline && event_->frame > event_frame_ && own_last(Beat::Kind::signal) != nullptr;
        event_frame_ = event_->frame;
        if (!is_terse_ && !goes_on) {
            begin(Beat::Kind::signal, say(is_inline ? words::inline_event : words::posted_event),
                  say(is_unwritable_ ? words::finds_unwritable : words::finds_writable));
        }
    }

    void operator()(Fields<writability_checked> check) {
        begin(Beat::Kind::check, say(words::is_it_writable),
              say(check.writable ? words::yes : words::no));
        close_window();
        if (!check.writable && is_terse_) {
            result_.window = {{event_->thread, position_, {}}, holds_lock(), false};
        }
    }

    void operator()(Fields<wait_began> wait) {
        const auto cause = static_cast<std::size_t>(wait.cause);
        Beat& beat = begin(Beat::Kind::wait, say(words::waits_in_short.at(cause)),
                           say(words::wait_details.at(cause)));
        beat.is_alarming = true;
        if (CheckToWait* window = own_open_window()) {
            window->until = position_;
            beat.detail = window->missed_signal ? say(words::for_a_signal_gone) : beat.detail;
        }
    }

    void operator()(Fields<wait_ended> /*ended*/) {
        for (Beat& beat : std::views::reverse(result_.beats)) {
            if (beat.kind == Beat::Kind::wait && beat.thread == event_->thread) {
                beat.is_alarming = false;
                break;
            }
        }
        const std::size_t signal = std::exchange(signals_[event_->thread], 0);
        if (signal != 0) {
            begin(Beat::Kind::other, say(words::wakes)).cause = signal;
        }
    }

    void operator()(Fields<signal_sent> signal) {
        if (signal.woken != 0) {
            begin(Beat::Kind::signal, say(words::signals_name),
                  words::wakes_thread(names_[signal.woken]));
            signals_[signal.woken] = position_;
            return;
        }
        const bool is_missed =
            result_.window && !result_.window->until && result_.window->thread != event_->thread;
        begin(Beat::Kind::unheard_signal, say(words::signals_name), say(words::nobody_waits))
            .is_alarming = is_missed;
        if (is_missed) {
            result_.window->missed_signal = true;
        }
    }

    void operator()(Fields<lock_taken> /*taken*/) {
        result_.locks.push_back({event_->thread, position_, {}});
    }

    void operator()(Fields<lock_released> /*released*/) {
        for (Hold& hold : std::views::reverse(result_.locks)) {
            if (hold.thread == event_->thread && !hold.until) {
                hold.until = position_;
                break;
            }
        }
    }

    void operator()(Fields<peer_read> read) {
        begin(Beat::Kind::peer, say(words::reads), words::size(text::grouped(read.bytes))).thread =
            0;
    }

    void operator()(Fields<peer_sent> sent) {
        begin(Beat::Kind::peer, say(words::sends), words::size(text::grouped(sent.bytes))).thread =
            0;
    }

    void operator()(Fields<peer_reset> /*reset*/) {
        begin(Beat::Kind::peer, say(words::resets)).thread = 0;
    }
    void operator()(Fields<flush_called> /*call*/) { begin(Beat::Kind::call, say(words::flushes)); }
    void operator()(Fields<close_called> /*call*/) {
        begin(Beat::Kind::call, say(words::calls_close));
    }
    void operator()(Fields<thread_acted> act) { begin(Beat::Kind::other, names_[act.text]); }

    void operator()(Fields<socket_closed> /*closed*/) {
        begin(Beat::Kind::other, say(words::closes), say(words::the_socket));
    }

    void operator()(Fields<thread_ended> /*ended*/) {
        close_window();
        begin(Beat::Kind::other, say(words::finished));
    }

    /// belongs_in_a_lane() lets no other through.
    void operator()(auto /*fields*/) {}

private:
    Beat& begin(Beat::Kind kind, std::string title, std::string detail = {}) {
        return result_.beats.emplace_back(
            Beat{kind, event_->thread, position_, std::move(title), std::move(detail)});
    }

    /// The latest beat of all, if it is this thread's and of that kind.
    Beat* own_last(Beat::Kind kind) {
        Beat* last = result_.beats.empty() ? nullptr : &result_.beats.back();
        return last != nullptr && last->thread == event_->thread && last->kind == kind ? last
                                                                                       : nullptr;
    }

    Beat& work() {
        Beat* last = own_last(Beat::Kind::work);
        return last != nullptr ? *last : begin(Beat::Kind::work, "");
    }

    [[nodiscard]] bool holds_lock() const {
        return std::ranges::any_of(result_.locks, [this](const Hold& hold) {
            return hold.thread == event_->thread && !hold.until;
        });
    }

    CheckToWait* own_open_window() {
        auto& window = result_.window;
        return window && !window->until && window->thread == event_->thread ? &*window : nullptr;
    }

    /// The thread has gone on without a wait.
    void close_window() {
        if (own_open_window() != nullptr) {
            result_.window.reset();
        }
    }

    const text::Names& names_;
    const bool is_terse_;
    const trace::Event* event_ = nullptr;
    std::size_t position_ = 0;
    std::map<trace::Id, std::size_t> calls_;        // By message.
    std::map<trace::NameId, std::size_t> signals_;  // By the thread that has yet to wake.
    bool is_unwritable_ = false;
    bool is_inline_ = false;
    std::uint32_t event_frame_ = 0;
    Beats result_;
};

}  // namespace

std::vector<trace::NameId> lanes_of(const playback::Run& run) {
    constexpr std::size_t most_threads = 7;
    std::vector<trace::NameId> lanes(run.threads().begin(), run.threads().end());
    lanes.resize(std::min(lanes.size(), most_threads));
    const trace::NameId loop = run.channels().empty() ? 0 : run.loop_of(run.channels().front());
    std::ranges::stable_partition(lanes, [loop](trace::NameId thread) { return thread != loop; });
    if (run.has(peer_read) || run.has(peer_sent) || run.has(peer_reset)) {
        lanes.push_back(0);
    }
    return lanes;
}

bool belongs_in_a_lane(const trace::Event& event) {
    if (const auto word = as<unwritable_changed>(event)) {
        return (word->new_value == 0) != (word->old_value == 0);
    }
    if (const auto entered = as<handler_entered>(event)) {
        return entered->operation == trace::Operation::writability_changed;
    }
    constexpr std::array kinds{
        write_called,        task_queued,  entry_created, socket_sent,   socket_sent_file,
        entry_progressed,    flush_called, close_called,  socket_closed, writability_fired,
        writability_checked, wait_began,   wait_ended,    signal_sent,   lock_taken,
        lock_released,       thread_acted, thread_ended,  peer_read,     peer_sent,
        peer_reset};
    return std::ranges::find(kinds, event.kind) != kinds.end();
}

Beats beats_until(const playback::Cursor& cursor, const Digest& digest) {
    constexpr std::size_t furthest_look = 400;
    const playback::Positions& all = digest.lane_events();
    const std::span past(all.begin(), std::ranges::upper_bound(all, cursor.position()));
    BeatWriter writer(cursor.run());
    for (const std::size_t position : past.last(std::min(past.size(), furthest_look))) {
        writer.add(*cursor.run().event_at(position), position);
    }
    Beats beats = writer.take();
    beats.has_earlier = past.size() > furthest_look;
    return beats;
}

}  // namespace highwater::layout
