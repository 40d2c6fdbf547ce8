#include <gtest/gtest.h>

#include <thread>

#include "highwater/trace/recorder.hpp"
#include "highwater/trace/snapshot.hpp"
#include "highwater/trace/thread_scope.hpp"
#include "highwater/trace/traced.hpp"

namespace highwater::trace {
namespace {

struct Node {
    Id trace_id;
};

TEST(Traced, ReportsEachChangeWithTheLineThatMadeIt) {
    Recorder recorder;
    const ThreadScope scope(&recorder, "loop");
    Traced<int, EventKind::flushed_count_set> count;
    const auto first_line = std::source_location::current().line();
    count = 5;
    count = 5;
    count -= 2;

    const Trace trace = recorder.take({});
    ASSERT_EQ(trace.events.size(), 2U);
    EXPECT_EQ(trace.events[1].values, (std::array<std::int64_t, 3>{3, 5, 0}));
    const Site& site = trace.tables.sites[trace.events[1].site];
    EXPECT_EQ(site.line, first_line + 3);
    EXPECT_EQ(site.file, "tests/core/trace/recording_test.cpp");
}

TEST(Traced, CopyFromAnotherFieldKeepsTheCallersLine) {
    Recorder recorder;
    const ThreadScope scope(&recorder, "loop");
    Node node{7};
    Traced<Node*, EventKind::tail_entry_set> one;
    Traced<Node*, EventKind::tail_entry_set> other;
    one = &node;
    other = one;
    const auto line = std::source_location::current().line() - 1;

    const Trace trace = recorder.take({});
    EXPECT_EQ(trace.events.at(1).values[0], 7);
    EXPECT_EQ(trace.tables.sites[trace.events[1].site].line, line);
}

TEST(Frame, GivesEventsTheirStackChannelAndMessage) {
    Recorder recorder;
    const ThreadScope scope(&recorder, "loop");
    const Frame outer("outer", {.channel = 2, .message = 9});
    {
        const Frame inner("inner", {.message = no_message});
        emit(EventKind::flush_called);
    }
    emit(EventKind::listener_called);

    const auto [header, tables, events] = recorder.take({});
    const CallFrame innermost = tables.frames[events[0].frame];
    EXPECT_EQ(tables.name(innermost.function), "inner");
    EXPECT_EQ(innermost.caller, events[1].frame);
    EXPECT_EQ(events[0].channel, 2U);
    EXPECT_EQ(events[0].message, 0U);
    EXPECT_EQ(events[1].message, 9U);
}

TEST(Recorder, HearsOnlyTheThreadsThatJoined) {
    Recorder recorder;
    const auto work = [](Recorder* joined) {
        const ThreadScope scope(joined, "worker");
        for (int count = 0; count < 500; ++count) {
            emit(EventKind::flush_called);
        }
    };
    {
        const std::jthread one(work, &recorder);
        const std::jthread two(work, &recorder);
        const std::jthread outsider(work, nullptr);
    }
    EXPECT_EQ(recorder.take({}).events.size(), 1000U);
}

TEST(Snapshot, KeepsABrokenListBroken) {
    Snapshot snapshot;
    for (const Event& event : {
             Event{.subject = 1, .channel = 1, .kind = EventKind::entry_created},
             Event{.values = {1}, .subject = 1, .channel = 1, .kind = EventKind::entry_next_set},
             Event{.values = {1}, .channel = 1, .kind = EventKind::flushed_entry_set},
             Event{.values = {2}, .channel = 1, .kind = EventKind::tail_entry_set},
             Event{.values = {1, 50, 50}, .channel = 1, .kind = EventKind::socket_sent},
         }) {
        snapshot.apply(event);
    }
    const ChannelState& channel = snapshot.channels.at(1);
    EXPECT_EQ(channel.find_entry(1)->next, 1U);
    EXPECT_EQ(channel.tail_entry, 2U);
    EXPECT_EQ(channel.find_entry(2), nullptr);
    EXPECT_EQ(channel.socket.held, 50);
}

}  // namespace
}  // namespace highwater::trace
