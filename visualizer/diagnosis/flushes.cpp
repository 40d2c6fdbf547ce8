#include "visualizer/diagnosis/flushes.hpp"

#include <algorithm>
#include <utility>

namespace highwater::diagnosis {

void Flushes::note(const Scene& scene, const Reading& reading, const WriteOrder& order) {
    note_way(scene, reading, order);
    note_rate(scene, reading);
}

void Flushes::note_way(const Scene& scene, const Reading& reading, const WriteOrder& order) {
    using enum trace::EventKind;
    const auto write = as<write_called>(scene.event);
    if (scene.is(flush_called) || (write && write->flush)) {
        last_called_ = scene.position;
        is_owed_ = reading.unflushed.messages > 0;
        latest_.fate = latest_.fate == Fate::swallowed ? latest_.fate : Fate::on_its_way;
    } else if (scene.is(entry_created)) {
        const auto called = order.when_called(scene.event.message);
        is_owed_ = is_owed_ || (called && *called <= last_called_);
    } else if (scene.enters_the_head(trace::Operation::flush)) {
        is_owed_ = false;
        latest_ = {Fate::came_early};  // For any entry that is still to be owed it.
    } else if (scene.enters_a_handler(trace::Operation::flush)) {
        is_owed_ = reading.unflushed.messages > 0;
        const auto& handlers = scene.channel.handlers;
        const auto entered =
            std::ranges::find(handlers, scene.event.subject, &trace::HandlerState::id);
        latest_ = {Fate::swallowed, entered != handlers.end() ? entered->name : 0};
    } else if (scene.is(task_rejected) && latest_.fate == Fate::on_its_way) {
        latest_ = {Fate::rejected};
    }
}

void Flushes::note_rate(const Scene& scene, const Reading& reading) {
    using enum trace::EventKind;
    const auto read = as<peer_read>(scene.event);
    if (scene.is(socket_received) || (read && read->held == 0)) {
        is_answered_ = true;
    } else if (scene.is(socket_sent)) {
        ++burst_.system_calls;
    } else if (scene.enters_the_head(trace::Operation::flush) && reading.unflushed.messages == 1 &&
               reading.unflushed.bytes <= threshold::small_message_bytes) {
        if (burst_.lone_flushes == 0 || scene.now_ns - burst_.from_ns >= threshold::second_ns) {
            burst_ = {.from_ns = scene.now_ns};
        }
        if (!std::exchange(is_answered_, false) || burst_.lone_flushes == 0) {
            ++burst_.lone_flushes;
            burst_.lone_bytes += reading.unflushed.bytes;
            burst_.position = scene.position;
        }
    } else {
        return;
    }
    if (burst_.lone_flushes >= busiest.lone_flushes &&
        scene.now_ns - burst_.from_ns < threshold::second_ns) {
        busiest = burst_;
    }
}

void Flushes::pass_time(const Reading& reading, const Clocks& clocks) {
    unasked.pass_time(clocks.attended_ns, reading);
    lost.pass_time(clocks.attended_ns, reading);
    const std::int64_t age = lost.age_ns(clocks.attended_ns);
    if (age >= threshold::long_wait_ns && age > lost.longest_ns()) {
        loss = latest_;
    }
}

void Flushes::settle(const Reading& reading, const Clocks& clocks) {
    const bool has_entries = reading.unflushed.messages > 0;
    is_owed_ = is_owed_ && has_entries;
    // A task may be bringing a flush. But more writes to a handler that swallows them bring none.
    const bool may_come = latest_.fate == Fate::on_its_way ||
                          (reading.task_count > 0 && latest_.fate != Fate::swallowed);
    unasked.set(has_entries && !is_owed_, clocks.attended_ns);
    lost.set(is_owed_ && !may_come, clocks.attended_ns);
}

void Flushes::forget() {
    is_owed_ = false;
    latest_ = {};
    burst_ = {};
}

void Flushes::resample(const trace::ChannelState& channel, const Sighting& sighting,
                       const Lapse& lapse, const Clocks& clocks, std::size_t position) {
    forget();
    if (!lapse.has_flushed_nothing) {
        settle({}, clocks);
    } else if (sighting.flushes && sighting.flushes->swallowed > 0) {
        const auto swallower =
            std::ranges::find(channel.handlers, sighting.swallower, &trace::HandlerState::id);
        is_owed_ = true;
        latest_ = {Fate::swallowed, swallower != channel.handlers.end() ? swallower->name : 0};
        // The earlier samples only had yet to see a flush.
        unasked = Spell(threshold::long_wait_ns);
    }
    if (lapse.lone_flushes > busiest.lone_flushes) {
        busiest = {.position = position,
                   .lone_flushes = lapse.lone_flushes,
                   .lone_bytes = lapse.lone_bytes};
    }
}

void Flushes::finish(const Reading& reading, const Clocks& clocks) {
    unasked.finish(clocks.attended_ns, reading);
    lost.finish(clocks.attended_ns, reading);
    if (const Episode* worst = lost.worst(); worst != nullptr && worst->lasts) {
        loss = latest_;
    }
}

}  // namespace highwater::diagnosis
