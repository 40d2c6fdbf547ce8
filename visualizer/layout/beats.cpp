#include "visualizer/layout/beats.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <span>
#include <utility>

#include "visualizer/layout/message_names.hpp"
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
    BeatWriter(const playback::Run& run, const Digest::History& history)
        : run_(run), names_(run.names()), system_calls_(history.calls) {}

    void add(const trace::Event& event, std::size_t position) {
        event_ = &event;
        position_ = position;
        visit(event, *this);
    }

    [[nodiscard]] Beats take() { return std::move(result_); }

    void operator()(Fields<write_called> call) {
        close_window();
        const bool is_nested =
            inline_frame_ != 0 &&
            playback::is_within(run_.trace().tables, event_->frame, inline_frame_);
        // A run of writes into the list shares a card.
        Beat* last = own_last(Beat::Kind::call);
        if (last == nullptr || !is_on_loop() || messages_.empty() || last->is_handed_over ||
            (last->detail == words::in_the_event) != is_nested) {
            last = &begin(Beat::Kind::call, "");
        }
        messages_.push_back(event_->message);
        last->title = words::writes_message(name_of_messages(messages_));
        last->detail = is_nested ? words::in_the_event : call.flush ? words::and_flushes : "";
        last->message = event_->message;
    }

    void operator()(Fields<task_queued> queued) {
        if (names_[queued.label] == "task") {
            queuers_[event_->subject] =
                begin(Beat::Kind::call, say(words::queues), say(words::a_task)).position;
            result_.beats.back().is_handed_over = true;
            return;
        }
        if (const Beat* change = own_last(Beat::Kind::change);
            change != nullptr && names_[queued.label] == "writability") {
            queuers_[event_->subject] = change->position;
            return;
        }
        const auto call =
            std::find_if(result_.beats.rbegin(), result_.beats.rend(), [this](const Beat& beat) {
                return beat.thread == event_->thread && beat.kind == Beat::Kind::call;
            });
        if (call == result_.beats.rend() || call->message != event_->message ||
            call->is_handed_over || call->thread == queued.executor) {
            return;
        }
        call->detail = words::as_a_task;
        call->is_handed_over = true;
        // It takes its place among the tasks only now, whatever has happened since the call.
        if (call != result_.beats.rbegin()) {
            call->position = position_;
            std::rotate(call.base() - 1, call.base(), result_.beats.end());
            queuers_[event_->subject] = position_;
        } else {
            queuers_[event_->subject] = call->position;
        }
    }

    void operator()(Fields<loop_woken> /*woken*/) {
        if (Beat* call = own_last(Beat::Kind::call);
            call != nullptr && call->title == words::flushes && !is_terse_) {
            call->detail = words::task_and_wake_up;
        }
    }

    void operator()(Fields<task_started> /*started*/) {
        causes_[event_->thread] = queuers_[event_->subject];
    }
    void operator()(Fields<task_finished> /*finished*/) { causes_.erase(event_->thread); }

    void operator()(Fields<entry_created> /*created*/) {
        if (Beat* call = own_last(Beat::Kind::call);
            call != nullptr && call->message == event_->message && !call->is_handed_over) {
            call->detail = call->detail == words::in_the_event ? call->detail : say(words::at_once);
            return;
        }
        begin(Beat::Kind::link, words::links_message(text::message_name(event_->message))).message =
            event_->message;
    }

    template <trace::EventKind Kind>
        requires trace::OneOf<Kind, socket_sent, socket_sent_file>
    void operator()(Fields<Kind> call) {
        // One task's work shares a card.
        Beat* beat = nullptr;
        if (causes_[event_->thread] == 0) {
            beat = own_last(call.taken > 0 && own_last(Beat::Kind::link) != nullptr
                                ? Beat::Kind::link
                                : Beat::Kind::work);
        }
        if (call.taken <= 0) {
            if (beat == nullptr) {
                begin(Beat::Kind::work,
                      say(call.taken < 0 ? words::call_error : words::socket_full));
            }
            return;
        }
        beat = beat != nullptr ? beat : &begin(Beat::Kind::work, "");
        const auto known =
            std::ranges::lower_bound(system_calls_, position_, {}, &Digest::Call::position);
        if (known != system_calls_.end() && known->position == position_) {
            messages_.insert(messages_.end(), known->messages.begin(), known->messages.end());
            messages_.erase(std::unique(messages_.begin(), messages_.end()), messages_.end());
        }
        trace::add(bytes_sent_, call.taken);
        beat->kind = Beat::Kind::work;
        beat->title = messages_.empty() ? say(words::sends)
                                        : words::sends_message(name_of_messages(messages_));
        beat->detail = words::size(text::grouped(bytes_sent_));
        beat->message = messages_.size() == 1 ? messages_.front() : 0;
    }

    void operator()(Fields<unwritable_changed> word) {
        const bool is_unwritable = word.new_value != 0;
        findings_[event_->channel] =
            is_unwritable ? words::finds_unwritable : words::finds_writable;
        if (!is_terse_) {
            begin(Beat::Kind::change, say(is_unwritable ? words::unwritable : words::writable),
                  say(reason_for(word)))
                .is_alarming = is_unwritable;
        } else if (Beat* last = own_last(is_unwritable ? Beat::Kind::link : Beat::Kind::work)) {
            last->detail = is_unwritable ? words::now_unwritable : words::writable_again;
            last->is_vital = !is_unwritable;
        }
    }

    void operator()(Fields<writability_fired> fired) { is_inline_ = !fired.posted; }

    /// The event passes every handler, and gets one card.
    void operator()(Fields<handler_entered> /*entered*/) {
        const bool is_inline = std::exchange(is_inline_, false);
        const bool goes_on =
            !is_inline && event_->frame > event_frame_ &&
            (own_last(Beat::Kind::signal) != nullptr || own_last(Beat::Kind::change) != nullptr);
        event_frame_ = event_->frame;
        inline_frame_ = is_inline ? event_->frame : inline_frame_;
        if (Beat* change = own_last(Beat::Kind::change); change != nullptr && is_inline) {
            change->detail = words::inline_event;
        } else if (!is_terse_ && !goes_on) {
            begin(Beat::Kind::signal, say(is_inline ? words::inline_event : words::posted_event),
                  findings_[event_->channel]);
        }
    }

    void operator()(Fields<writability_checked> check) {
        if (is_on_loop()) {
            return;  // A handler asks at every event, and it is not one to wait.
        }
        close_window();
        begin(Beat::Kind::check, say(words::is_it_writable),
              say(check.writable ? words::yes : words::no))
            .is_vital = !check.writable;
        if (!check.writable) {
            result_.window = {{event_->thread, position_, {}}, holds_lock()};
        }
    }

    void operator()(Fields<wait_began> wait) {
        const auto cause = static_cast<std::size_t>(wait.cause);
        Beat& beat = begin(Beat::Kind::wait, say(words::waits_in_short.at(cause)),
                           say(words::wait_details.at(cause)));
        beat.is_alarming = true;
        beat.is_vital = true;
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
        Beat& beat = begin(Beat::Kind::signal, say(words::signals_name), say(words::nobody_waits));
        beat.is_vital = true;
        if (signal.woken != 0) {
            beat.detail = words::wakes_thread(names_[signal.woken]);
            signals_[signal.woken] = position_;
        } else if (auto& window = result_.window;
                   window && !window->until && window->thread != event_->thread) {
            beat.is_alarming = window->missed_signal = true;
        }
    }

    void operator()(Fields<lock_wanted> /*wanted*/) {
        const auto is_in_the_way = [this](const Hold& hold) {
            return hold.lock == event_->subject && !hold.until;
        };
        if (std::ranges::any_of(result_.locks, is_in_the_way)) {
            begin(Beat::Kind::wait, say(words::blocked), say(words::wants_the_lock)).is_vital =
                true;
        }
    }

    /// The card gives way to the first thing that is done under the lock.
    void operator()(Fields<lock_taken> /*taken*/) {
        begin(Beat::Kind::lock, say(words::takes_lock));
        result_.locks.push_back({event_->thread, position_, {}, event_->subject});
    }

    void operator()(Fields<lock_released> /*released*/) {
        for (Hold& hold : std::views::reverse(result_.locks)) {
            if (hold.lock == event_->subject && !hold.until) {
                hold.until = position_;
                break;
            }
        }
    }

    void operator()(Fields<peer_read> read) {
        by_peer(words::reads, words::size(text::grouped(read.bytes)));
    }
    void operator()(Fields<peer_sent> sent) {
        by_peer(words::sends, words::size(text::grouped(sent.bytes)));
    }
    void operator()(Fields<peer_reset> /*reset*/) { by_peer(words::resets, ""); }
    void operator()(Fields<flush_called> /*call*/) {
        begin(Beat::Kind::call, say(words::flushes)).is_vital = own_open_window() != nullptr;
    }
    void operator()(Fields<close_called> /*call*/) {
        begin(Beat::Kind::call, say(words::calls_close));
    }
    void operator()(Fields<thread_acted> act) { begin(Beat::Kind::other, names_[act.text]); }

    void operator()(Fields<socket_closed> /*closed*/) {
        begin(Beat::Kind::other, say(words::closes), say(words::the_socket)).cause =
            causes_[event_->thread];
    }

    void operator()(Fields<thread_ended> /*ended*/) { close_window(); }

    /// belongs_in_a_lane() lets no other through.
    void operator()(auto /*fields*/) {}

private:
    Beat& begin(Beat::Kind kind, std::string title, std::string detail = {}) {
        if (own_last(Beat::Kind::lock) != nullptr && holds_lock()) {
            result_.beats.pop_back();
        }
        if (auto& window = result_.window; window && !window->until) {
            window->saw_others_act |= window->thread != event_->thread;
        }
        messages_.clear();
        bytes_sent_ = 0;
        // A task's arrow leads to the work that it came for.
        const bool is_deed =
            kind <= Beat::Kind::work || kind == Beat::Kind::signal || kind == Beat::Kind::change;
        return result_.beats.emplace_back(
            Beat{kind, event_->thread, position_, std::move(title), std::move(detail), 0,
                 is_deed ? std::exchange(causes_[event_->thread], 0) : 0});
    }

    void by_peer(text::Words title, const std::string& detail) {
        begin(Beat::Kind::peer, say(title), detail).thread = 0;
    }

    [[nodiscard]] bool is_on_loop() const {
        return event_->thread == run_.loop_of(event_->channel);
    }

    [[nodiscard]] text::Words reason_for(Fields<unwritable_changed> word) const {
        if (((word.new_value ^ word.old_value) & 1) == 0) {
            return words::user_bit_changed;
        }
        const bool is_unwritable = word.new_value != 0;
        if (event_->subject == 0) {
            return is_unwritable ? words::task_charged : words::task_refunded;
        }
        return is_unwritable ? words::entry_charged : words::entry_refunded;
    }

    /// The latest beat of all, if it is this thread's and of that kind.
    Beat* own_last(Beat::Kind kind) {
        Beat* last = result_.beats.empty() ? nullptr : &result_.beats.back();
        return last != nullptr && last->thread == event_->thread && last->kind == kind ? last
                                                                                       : nullptr;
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

    const playback::Run& run_;
    const text::Names& names_;
    std::span<const Digest::Call> system_calls_;
    // Where threads wait for each other, the cards must leave room for that.
    bool is_terse_ = run_.has(wait_began) || run_.has(writability_checked);
    const trace::Event* event_ = nullptr;
    std::size_t position_ = 0;
    std::vector<trace::Id> messages_;  // This and the next are the latest card's.
    std::int64_t bytes_sent_ = 0;
    std::map<trace::Id, std::size_t> queuers_;      // By task: the card that queued it.
    std::map<trace::NameId, std::size_t> causes_;   // By thread: that card, for its running task.
    std::map<trace::NameId, std::size_t> signals_;  // By the thread that has yet to wake.
    std::map<trace::Id, std::string> findings_;     // By channel: what a handler that asks is told.
    bool is_inline_ = false;
    std::uint32_t event_frame_ = 0;
    std::uint32_t inline_frame_ = 0;
    Beats result_;
};

}  // namespace

std::vector<trace::NameId> lanes_of(const playback::Run& run) {
    constexpr std::size_t most_threads = 7;
    std::vector<trace::NameId> lanes(run.threads().begin(), run.threads().end());
    const trace::NameId loop = run.channels().empty() ? 0 : run.loop_of(run.channels().front());
    const bool has_loop = std::erase(lanes, loop) > 0;
    lanes.resize(std::min(lanes.size(), most_threads - 1));
    if (has_loop) {
        lanes.push_back(loop);
    }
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
    if (const auto woken = as<loop_woken>(event)) {
        return woken->by_other_thread;
    }
    constexpr std::array kinds{write_called,        task_queued,   entry_created, socket_sent,
                               socket_sent_file,    task_started,  task_finished, lock_wanted,
                               flush_called,        close_called,  socket_closed, writability_fired,
                               writability_checked, wait_began,    wait_ended,    signal_sent,
                               lock_taken,          lock_released, thread_acted,  thread_ended,
                               peer_read,           peer_sent,     peer_reset};
    return std::ranges::find(kinds, event.kind) != kinds.end();
}

Beats beats_until(const playback::Cursor& cursor, trace::Id channel, const Digest& digest) {
    constexpr std::size_t furthest_look = 400;
    const playback::Positions& all = digest.lane_events();
    const std::span past(all.begin(), std::ranges::upper_bound(all, cursor.position()));
    BeatWriter writer(cursor.run(), digest.history_of(channel));
    for (const std::size_t position : past.last(std::min(past.size(), furthest_look))) {
        writer.add(*cursor.run().event_at(position), position);
    }
    Beats beats = writer.take();
    beats.has_earlier = past.size() > furthest_look;
    return beats;
}

}  // namespace highwater::layout
