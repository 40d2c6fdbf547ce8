#include "visualizer/diagnosis/levels.hpp"

#include <algorithm>

#include "highwater/trace/whereabouts.hpp"

namespace highwater::diagnosis {
namespace {

using enum trace::EventKind;
using trace::Aspect;
using trace::Load;
using trace::Place;

/// Never negative, whatever a trace says.
std::int64_t excess(std::int64_t amount, std::int64_t over) {
    return amount > std::max<std::int64_t>(over, 0) ? amount - std::max<std::int64_t>(over, 0) : 0;
}

void take_away(Load& load, std::int64_t messages, std::int64_t bytes) {
    load.messages = excess(load.messages, messages);
    load.bytes = excess(load.bytes, bytes);
}

}  // namespace

bool Levels::note(const Scene& scene, const Clocks& clocks) {
    if (const auto write = as<write_called>(scene.event)) {
        // A relay that has turned auto-read off must still pass on what it has read.
        const trace::Id source = scene.before.thread(scene.event.thread).reading;
        const bool has_paused = source != 0 && !scene.before.channel(source).input.auto_read;
        counted_.late_writes += scene.channel.unwritable_bits != 0 && !has_paused ? 1 : 0;
        writes_files_ = write->form == trace::MessageForm::file ||
                        (writes_files_ && write->form != trace::MessageForm::object);
        return false;
    }
    if (const auto word = as<unwritable_changed>(scene.event); word && word->new_value == 0) {
        counted_.late_writes = counted_.largest_charge = 0;
        counted_.was_found = false;
    } else if (const auto count = as<pending_changed>(scene.event)) {
        counted_.largest_charge =
            std::max(counted_.largest_charge, count->new_value - count->old_value);
    } else if (scene.is(task_queued)) {
        trace::add(counted_.task_count, 1);
    } else if (scene.is(task_started)) {
        counted_.task_count = excess(counted_.task_count, 1);
    } else if (!word && !scene.is(handler_holds) && !scene.is(handler_removed) &&
               !scene.is(marks_set)) {
        return note_list(scene) || note_socket(scene, clocks);
    }
    return true;
}

bool Levels::note_list(const Scene& scene) {
    if (const auto entry = as<entry_created>(scene.event)) {
        counted_.unflushed += Load::of(1, entry->bytes);
        counted_.files += Load::of(entry->form == trace::MessageForm::file ? 1 : 0,
                                   entry->form == trace::MessageForm::file ? entry->bytes : 0);
        return true;
    }
    if (const auto first = as<unflushed_entry_set>(scene.event); first && first->new_value == 0) {
        counted_.unflushed = {};
        return true;
    }
    if (scene.is(entry_cancelled) || scene.is(entry_recycled)) {
        if (const trace::EntryState* entry = scene.channel.find_entry(scene.event.subject);
            entry != nullptr && entry->form == trace::MessageForm::file) {
            take_away(counted_.files, scene.is(entry_recycled) ? 1 : 0, entry->unsent());
        }
        return true;
    }
    return scene.is(buffer_detached);
}

bool Levels::note_socket(const Scene& scene, const Clocks& clocks) {
    if (const auto call = trace::system_call_of(scene.event)) {
        take_away(counted_.files, 0, call->is_file ? call->taken : 0);
        awaits_selector_ = false;
        if (call->taken > 0) {
            stall.set(false, clocks.unblocked_ns);
        }
        return true;
    }
    if (const auto read = as<peer_read>(scene.event); read && read->bytes > 0) {
        awaits_selector_ = read->held == 0;  // The peer has all that there was.
        stall.set(false, clocks.unblocked_ns);
        return true;
    }
    return scene.is(peer_reset);
}

void Levels::pass_time(std::size_t position, const Clocks& clocks) {
    latest_.position = position;
    stall.pass_time(clocks.unblocked_ns, latest_);
    backlog.pass_time(clocks.wall_ns, latest_);
}

void Levels::read(const trace::ChannelState& channel, const Load& listed, std::size_t position,
                  const Clocks& clocks) {
    const auto if_known = [&](Aspect aspect, std::int64_t figure) {
        return channel.known.has(aspect) ? figure : trace::not_known;
    };
    latest_ = Reading{counted_};
    latest_.position = position;
    latest_.pending = if_known(Aspect::counter, channel.pending);
    latest_.low_mark = if_known(Aspect::marks, channel.low_mark);
    latest_.high_mark = if_known(Aspect::marks, channel.high_mark);
    if (channel.known.has(Aspect::writability)) {
        latest_.writable = channel.writable();
        latest_.is_over_the_marks = (channel.unwritable_bits & 1U) != 0 && !channel.detached;
    }

    latest_.tasks = unlisted_at(channel, Place::tasks);
    latest_.tasks += listed;
    read_handlers(channel);
    last_uncounted = channel.known.has(Aspect::holdings) ? latest_.uncounted : last_uncounted;
    if (channel.known.has(Aspect::list) && !channel.detached) {
        latest_.flushed = {std::ssize(channel.entries), channel.unsent};
        latest_.flushed += unlisted_at(channel, Place::unflushed);
        latest_.flushed += unlisted_at(channel, Place::flushed);
        take_away(latest_.flushed, latest_.unflushed.messages, latest_.unflushed.bytes);
    } else {
        latest_.unflushed = latest_.files = {};
    }

    // A writer with a budget of its own makes any number of them, but has only a few in flight.
    latest_.late_writes = std::min(counted_.late_writes, excess(latest_.held().messages, 1));

    if (const Load held = latest_.held(); held.bytes > most_held) {
        most_held = held.bytes;
        message_bytes = held.bytes / std::max<std::int64_t>(held.messages, 1);
    }
    has_unweighed_tasks = has_unweighed_tasks || latest_.tasks.unweighed > 0;
    if (!channel.detached) {
        offer_to_peaks();
    }
    stall.set(latest_.flushed.bytes > 0 && !awaits_selector_ && !channel.socket.reset &&
                  channel.known.has(Aspect::sends),
              clocks.unblocked_ns);
    backlog.set(latest_.is_backed_up(), clocks.wall_ns);
}

/// Tasks and handlers share one part of `pending`. Listed handlers say how much of it is theirs.
void Levels::read_handlers(const trace::ChannelState& channel) {
    latest_.handlers = unlisted_at(channel, Place::handlers);
    std::int64_t counted = 0;
    if (latest_.handlers.messages > 0) {
        counted = excess(channel.pending_in_tasks, latest_.tasks.bytes);
    }
    std::int64_t most = 0;
    std::int64_t counted_by_listed = 0;
    for (const trace::HandlerState& handler : channel.handlers) {
        if (handler.holds) {
            latest_.handlers += *handler.holds;
            trace::add(counted_by_listed, handler.counted);
            if (const std::int64_t own = excess(handler.holds->bytes, handler.counted);
                own > most) {
                most = own;
                latest_.holder = handler.name;
            }
        }
    }
    latest_.uncounted = excess(latest_.handlers.bytes, std::max(counted, counted_by_listed));

    std::int64_t overheads = 0;
    __builtin_mul_overflow(latest_.tasks.messages, channel.task_overhead, &overheads);
    // A checkpoint need not say what the tasks were charged.
    latest_.task_estimate =
        channel.pending_in_tasks == 0 && unlisted_at(channel, Place::tasks).messages > 0 &&
                channel.task_overhead > 0
            ? trace::not_known
            : excess(excess(channel.pending_in_tasks, counted_by_listed), overheads);
}

void Levels::offer_to_peaks() {
    const Reading& now = latest_;
    if (now.is_far_above_mark(now.pending) && (now.late_writes > 0 || now.was_found)) {
        overfull.offer(excess(now.pending, now.largest_charge), now);
    }
    if (now.is_far_above_mark(now.tasks.bytes) && now.task_estimate >= 0 && !writes_files_ &&
        now.tasks.bytes / threshold::times_the_estimate >= now.task_estimate) {
        underestimated.offer(now.tasks.bytes, now);
    }
    if (const std::int64_t most = std::max(now.uncounted, now.files.bytes);
        now.is_far_above_mark(most)) {
        hidden.offer(most, now);
    } else if (now.has_streams() && now.handlers.messages >= threshold::many_streams) {
        hidden.offer(now.handlers.messages, now);
    }
}

void Levels::adopt(const trace::ChannelState& channel, std::int64_t tasks, const Clocks& clocks,
                   const Sighting& sighting, const Lapse& lapse) {
    if (!lapse.has_sent_nothing) {
        stall.set(false, clocks.unblocked_ns);
    }
    if (!lapse.follows) {
        backlog.set(false, clocks.wall_ns);
    }
    counted_ = {};
    counted_.largest_charge = sighting.backlog.largest;
    counted_.was_found = true;
    counted_.task_count = tasks;
    counted_.unflushed = unlisted_at(channel, Place::unflushed);
    const trace::ListSurvey list(channel);
    auto standing = list.standings.begin();
    for (const trace::EntryState& entry : channel.entries) {
        const Load load = Load::of(1, entry.unsent());
        counted_.unflushed += *standing++ == trace::Standing::unflushed ? load : Load{};
        counted_.files += entry.form == trace::MessageForm::file ? load : Load{};
        counted_.largest_charge = std::max(counted_.largest_charge, entry.charge);
    }
    // A buffer is charged at least its size, so only file regions can outweigh their charge.
    for (const auto& [place, charge] :
         {std::pair(Place::unflushed, channel.unlisted_unflushed_charge),
          std::pair(Place::flushed, channel.unlisted_flushed_charge)}) {
        if (const Load& load = unlisted_at(channel, place); charge > 0 && load.bytes > charge) {
            counted_.files += {load.messages, load.bytes - charge};
        }
    }
    counted_.files = sighting.files.value_or(counted_.files);
    awaits_selector_ = false;
}

void Levels::finish(const Clocks& clocks) {
    stall.finish(clocks.unblocked_ns, latest_);
    backlog.finish(clocks.wall_ns, latest_);
}

}  // namespace highwater::diagnosis
