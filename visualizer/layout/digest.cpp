#include "visualizer/layout/digest.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "highwater/trace/whereabouts.hpp"
#include "visualizer/layout/beats.hpp"

namespace highwater::layout {
namespace {

using enum trace::EventKind;

/// Calls `visit` with each event that happened, and its position. Those of a checkpoint did not.
void for_each_happening(const playback::Run& run, auto visit) {
    std::size_t position = 0;
    bool in_checkpoint = false;
    for (const trace::Event& event : run.trace().events) {
        ++position;
        in_checkpoint =
            event.kind == checkpoint_began || (in_checkpoint && event.kind != checkpoint_ended);
        if (!in_checkpoint) {
            visit(event, position);
        }
    }
}

/// Shares out what each call takes. The entries learn of it only later, and in 4.0 much later.
class UnsentBytes {
public:
    void note(const trace::Event& event) {
        if (const auto entry = as<entry_created>(event)) {
            left_[event.subject] = {event.message, entry->bytes, entry->bytes};
        } else if (event.kind == entry_cancelled || event.kind == entry_recycled) {
            left_.erase(event.subject);
        }
    }

    std::vector<trace::Id> take(std::int64_t bytes) {
        std::vector<trace::Id> messages;
        while (bytes > 0 && !left_.empty()) {
            Unsent& first = left_.begin()->second;
            const std::int64_t share = std::clamp<std::int64_t>(first.bytes, 0, bytes);
            if (share > 0) {
                messages.push_back(first.message);
            }
            bytes -= share;
            first.bytes -= share;
            if (first.bytes <= 0) {
                left_.erase(left_.begin());
            }
        }
        return messages;
    }

    [[nodiscard]] std::int64_t rest_if_begun(trace::Id entry) const {
        const auto found = left_.find(entry);
        return found != left_.end() && found->second.bytes < found->second.total
                   ? found->second.bytes
                   : 0;
    }

private:
    struct Unsent {
        trace::Id message = 0;
        std::int64_t bytes = 0;
        std::int64_t total = 0;
    };

    std::map<trace::Id, Unsent> left_;  // By entry, which is the order of the list.
};

Digest::History read_history(const playback::Run& run, trace::Id channel) {
    const bool knows_all_entries = run.is_whole();
    Digest::History history;
    std::unordered_map<trace::Id, std::size_t> write_of_message;
    Digest::Write unseen;
    const auto write_of = [&](const trace::Event& event) -> Digest::Write& {
        const auto index = write_of_message.find(event.message);
        return index != write_of_message.end() ? history.writes[index->second] : unseen;
    };
    UnsentBytes unsent;
    std::int64_t taken = 0;
    for_each_happening(run, [&](const trace::Event& event, std::size_t position) {
        if (event.channel != channel) {
            return;
        }
        if (event.kind == write_called) {
            write_of_message[event.message] = history.writes.size();
            history.writes.push_back({event.message, position});
        } else if (event.kind == promise_done) {
            write_of(event).done = position;
        } else if (event.kind == entry_recycled) {
            write_of(event).recycled = position;
            write_of(event).torn_off = unsent.rest_if_begun(event.subject);
        } else if (event.kind == message_freed) {
            write_of(event).freed = position;
        } else if (const auto call = system_call_of(event)) {
            trace::add(taken, std::max<std::int64_t>(call->taken, 0));
            history.calls.push_back({position, taken, unsent.take(call->taken)});
        } else if (event.kind == handler_entered &&
                   operation_of(event) == trace::Operation::flush) {
            history.flushes[event.subject].push_back(position);
        } else if (event.kind == peer_read) {
            history.peer_reads.push_back(position);
        } else if (event.kind == pending_changed &&
                   history.first_counts.size() <= Digest::most_listed_counts) {
            history.first_counts.push_back(position);
        } else if (const auto word = as<unwritable_changed>(event)) {
            history.has_user_bits |= (word->new_value & ~std::int64_t{1}) != 0;
        } else {
            history.has_input |= event.kind == peer_sent || event.kind == socket_received;
        }
        if (knows_all_entries) {
            unsent.note(event);
        }
    });
    return history;
}

}  // namespace

const Digest::History& Digest::history_of(trace::Id channel) const {
    const auto found = histories_.find(channel);
    return found != histories_.end()
               ? found->second
               : histories_.emplace(channel, read_history(*run_, channel)).first->second;
}

const std::vector<Digest::Noted>& Digest::notes() const {
    constexpr std::size_t most_notes = 6;
    if (notes_) {
        return *notes_;
    }
    std::vector<Noted>& notes = notes_.emplace();
    for_each_happening(*run_, [&](const trace::Event& event, std::size_t position) {
        const auto note = as<value_noted>(event);
        if (!note) {
            return;
        }
        auto own = std::ranges::find(notes, note->name, &Noted::name);
        if (own == notes.end() && notes.size() < most_notes) {
            own = notes.insert(own, {note->name});
        }
        if (own != notes.end()) {
            own->changes.push_back(position);
            if (run_->names()[note->text].size() > run_->names()[own->longest_text].size()) {
                own->longest_text = note->text;
            }
        }
    });
    return notes;
}

const playback::Positions& Digest::lane_events() const {
    if (!lane_events_) {
        playback::Positions& positions = lane_events_.emplace();
        for_each_happening(*run_, [&](const trace::Event& event, std::size_t position) {
            if (belongs_in_a_lane(event)) {
                positions.push_back(position);
            }
        });
    }
    return *lane_events_;
}

std::int64_t Digest::most_held(trace::Id channel, std::size_t until) const {
    constexpr std::size_t longest_run = 50'000;
    const auto [found, is_new] = peaks_.try_emplace(channel, Peaks{{0, 0}});
    Peaks& peaks = found->second;
    if (is_new && run_->size() <= longest_run) {
        trace::Snapshot state = run_->timeline().snapshot_after(0);
        for (const trace::Event& event : run_->trace().events) {
            state.apply(event);
            const std::int64_t held = held_by(state, channel, state.channel(channel)).bytes;
            if (held > peaks.rbegin()->second) {
                peaks.emplace(state.events_applied, held);
            }
        }
    }
    return std::prev(peaks.upper_bound(until))->second;
}

}  // namespace highwater::layout
