#include "visualizer/diagnosis/write_causes.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "visualizer/diagnosis/thresholds.hpp"

namespace highwater::diagnosis {
namespace {

/// Beyond the head, only a callback can lead to a new write.
Nesting nesting_inside(std::string_view function, Nesting outer) {
    const auto is_in_java = [&](std::string_view method) {
        return function.find(method) != std::string_view::npos;
    };
    if (function == "ChannelOutboundBuffer::add_message" ||
        is_in_java(".ChannelOutboundBuffer.addMessage(")) {
        return Nesting::in_write;
    }
    if (function == "Transport::on_writable" || is_in_java("Unsafe.forceFlush(") ||
        is_in_java("Unsafe.epollOutReady(")) {
        return Nesting::in_selectors_flush;
    }
    if (function == "ChannelOutboundBuffer::add_flush" ||
        function.starts_with("WriteLoop::do_write") ||
        is_in_java(".ChannelOutboundBuffer.addFlush(") || is_in_java("$AbstractUnsafe.flush0(")) {
        return outer == Nesting::none ? Nesting::in_flush : outer;
    }
    // Netty's own handler is made to be called from there.
    return function == "ChunkedWriteHandler::drain" || is_in_java(".ChunkedWriteHandler.doFlush(")
               ? Nesting::none
               : outer;
}

}  // namespace

std::vector<Nesting> nesting_of_frames(const trace::Tables& tables) {
    std::vector<Nesting> nestings(tables.frames.size());
    for (std::size_t index = 1; index < nestings.size(); ++index) {
        const trace::CallFrame& frame = tables.frames[index];
        nestings[index] = nesting_inside(tables.name(frame.function), nestings.at(frame.caller));
    }
    return nestings;
}

void WriteCauses::note(const Scene& scene, const Reading& reading, Nesting nesting,
                       std::size_t read_round) {
    if (nesting != Nesting::none) {
        ++nested_writes;
        if (nesting > nested.nesting) {
            nested = {nesting, scene.position, scene.event.message};
        }
    }
    const trace::Id source = scene.before.thread(scene.event.thread).reading;
    is_writing_a_read_ = source != 0 && reading.is_unwritable();
    late_.all += reading.is_unwritable() ? 1 : 0;
    if (is_writing_a_read_) {
        ++late_.by_reads;
        if (current_.writes++ == 0) {
            held_before_ = reading.held().bytes;
        }
        current_.source = source;
        current_.rounds += std::exchange(last_round_, read_round) != read_round ? 1 : 0;
    }
}

void WriteCauses::settle(const Reading& reading) {
    if (!reading.is_unwritable()) {
        current_ = {};
    } else if (is_writing_a_read_ && current_.rounds >= threshold::late_read_rounds) {
        __builtin_sub_overflow(reading.held().bytes, held_before_, &current_.added);
        if (current_.added >= flood.added && reading.is_above_mark(current_.added)) {
            flood = current_;
            at_flood.offer(current_.added, reading);
        }
    }
}

void WriteCauses::resample(const Sighting& sighting, const Reading& reading) {
    count_late_writes(sighting, reading);
    const auto& replies = sighting.replies;
    if (replies && replies->rounds >= threshold::late_read_rounds &&
        replies->bytes >= flood.added && reading.is_above_mark(replies->bytes)) {
        flood = {sighting.feeder, replies->rounds, replies->writes, replies->bytes};
        at_flood.offer(flood.added, reading);
    }
}

/// Samples do not see the writes, but they see how many more messages wait.
void WriteCauses::count_late_writes(const Sighting& sighting, const Reading& reading) {
    const Writes now{
        .all = std::max<std::int64_t>(reading.held().messages, 0),
        .by_reads = sighting.replies ? std::max<std::int64_t>(sighting.replies->writes, 0) : 0};
    if (sampled_ && reading.is_unwritable()) {
        trace::add(late_.all, std::max<std::int64_t>(now.all - sampled_->all, 0));
        trace::add(late_.by_reads, std::max<std::int64_t>(now.by_reads - sampled_->by_reads, 0));
    }
    sampled_ = reading.is_unwritable() ? std::optional(now) : std::nullopt;
}

}  // namespace highwater::diagnosis
