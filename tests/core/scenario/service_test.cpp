// Guards, channels, reads, handlers, timers and limits, each with numbers that can be worked by
// hand.
#include <gmock/gmock.h>

#include <algorithm>

#include "core/scenario/reading.hpp"
#include "highwater/trace/snapshot.hpp"

namespace highwater::scenario {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using trace::EventKind;

/// The transcript's events and state lines that have `part` in them.
std::vector<std::string> heard(const std::string& text, std::string_view part) {
    std::istringstream lines(transcript_of(text));
    std::vector<std::string> found;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("  ") && line.find(part) != std::string::npos) {
            found.push_back(line.substr(2));
        }
    }
    return found;
}

std::string last_state(const std::string& text, const std::string& channel = "") {
    return heard(text, "= " + channel).back();
}

std::vector<trace::Event> events_of_kind(const std::string& text, EventKind kind) {
    std::vector<trace::Event> events = record(parse(text, "s")).events;
    std::erase_if(events, [kind](const trace::Event& event) { return event.kind != kind; });
    return events;
}

// An entry of 1,000 bytes counts 1,096, so the third passes the high mark.
constexpr const char* tight = "sndbuf 0\nwatermarks 1000 3000\n";

TEST(Guards, WhileStopsAtTheFirstNoAndIfLooksEachRound) {
    const std::string until_no = std::string(tight) + "loop write 1000 x10 while writable";
    const std::string each_round = std::string(tight) + "loop write 1000 x10 if writable";
    EXPECT_THAT(last_state(until_no), HasSubstr("unflushed=[1000*3]"));
    EXPECT_EQ(last_state(each_round), last_state(until_no));
    EXPECT_THAT(heard(until_no, "skip"), SizeIs(1));
    EXPECT_THAT(heard(each_round, "skip"), SizeIs(7));
    EXPECT_THAT(events_of_kind(until_no, EventKind::writability_checked), SizeIs(4));
}

TEST(Guards, SkippedWriteTakesNoName) {
    EXPECT_THAT(heard("loop write-flush 1 if unwritable\nloop write-flush 2", "done"),
                ElementsAre("done m1 ok"));
}

TEST(Channels, BroadcastDropsOnlyTheChannelThatIsFull) {
    const std::string text =
        std::string(tight) +
        "channels 3\nloop c2 write 1000 x2\nloop all write 1000 x2 while writable";
    EXPECT_THAT(heard(text, "skip"), ElementsAre("c2 skip"));
    EXPECT_THAT(last_state(text, "c1"), HasSubstr("unflushed=[1000*2]"));
    EXPECT_THAT(last_state(text, "c2"), HasSubstr("unflushed=[1000*3]"));
    EXPECT_THAT(last_state(text, "c3"), HasSubstr("unflushed=[1000*2]"));
}

TEST(Channels, PeerAndSocketStepsReachOnlyTheOneNamed) {
    const std::string text =
        "channels 3\nsocket c1 limit 0\npeer c2 reset\nloop all write-flush 5\npeer c3 read 2";
    EXPECT_THAT(heard(text, " send "),
                ElementsAre("c1 send buffers=1 bytes=5 -> 0", "c2 send buffers=1 bytes=5 -> error",
                            "c3 send buffers=1 bytes=5 -> 5"));
    EXPECT_THAT(last_state(text, "c3"), HasSubstr("socket=3 sent=5"));
}

TEST(Channels, ReactionActsOnTheChannelOfItsEvent) {
    EXPECT_THAT(heard("channels 2\non done m1 close\nloop c2 write-flush 1\nloop run", "inactive"),
                ElementsAre("c2 inactive"));
    const std::string twice = "repeat 2\npeer all send 1\nloop run\nend";
    EXPECT_THAT(heard("channels 2\non all read check\n" + twice, "check"),
                ElementsAre("c1 check writable=yes", "c2 check writable=yes"));
    EXPECT_THAT(heard("channels 2\nwhenever c2 read c1 check\n" + twice, "check"),
                ElementsAre("c1 check writable=yes", "c1 check writable=yes"));
}

TEST(Channels, ChildrenDoNotInheritTheListenersMarks) {
    trace::Snapshot end;
    for (const trace::Event& event :
         record(parse("channels 2\nlistener watermarks 1 2", "s")).events) {
        end.apply(event);
    }
    EXPECT_TRUE(end.channel(3).identity.listens);
    EXPECT_EQ(end.channel(3).high_mark, 2);
    for (const trace::Id child : {1U, 2U}) {
        EXPECT_EQ(end.channel(child).identity.listener, 3U);
        EXPECT_EQ(end.channel(child).high_mark, 65'536);
    }
}

TEST(Reads, MessagesAreWholeHoweverTheBuffersCutThem) {
    EXPECT_THAT(heard("peer send 1500 x2\npeer send 1096\nloop select", "read "),
                ElementsAre("read 1500", "read 1500", "read 1096"));
    EXPECT_THAT(heard("peer send 4096\nloop select", "recv"),
                ElementsAre("recv -> 2048", "recv -> 2048", "recv -> 0"));
    EXPECT_THAT(last_state("peer send 40000\nloop select"), EndsWith(" unread=7232"));
}

TEST(Reads, BufferKeepsItsSizeAfterAShortRead) {
    EXPECT_THAT(heard("peer send 1\nloop run\npeer send 2000\nloop run", "recv"),
                ElementsAre("recv -> 1", "recv -> 2000"));
}

TEST(Reads, RelayThatPausesItsSourceTakesOnlyTheRestOfOneBuffer) {
    const std::string relay = std::string(tight) + "channels 2\nwhenever read c2 write-flush it\n";
    const std::string flood = "peer send 1000 x20\nloop run";
    EXPECT_THAT(last_state(relay + flood, "c2"), HasSubstr(" flushed=[1000*20]"));
    const std::string paused = relay + "whenever c2 unwritable c1 auto-read off\n" + flood;
    EXPECT_THAT(last_state(paused, "c2"), HasSubstr(" flushed=[1000*4]"));
    EXPECT_THAT(last_state(paused, "c1"), EndsWith(" unread=15904 auto_read=no"));
}

TEST(Handlers, ChunksStopAtTheHighMarkAndAreTheSameBytes) {
    EXPECT_THAT(
        last_state(std::string(tight) + "handler chunked\nloop write-flush chunked 1m by 1000"),
        HasSubstr(" flushed=[1000*3]"));
    EXPECT_EQ(last_state("handler chunked\nloop write-flush chunked 20000 by 700"),
              last_state("loop write-flush 20000"));
}

TEST(Handlers, QueueCountsWhatItHoldsUntilADrainOrTheEnd) {
    const std::string held = "handler queue\nloop write-flush 100 x2\n";
    EXPECT_THAT(last_state(held), HasSubstr("pending=328 writable=yes flushed=[] unflushed=[]"));
    EXPECT_THAT(heard(held + "app drain", "done"), IsEmpty());
    EXPECT_THAT(heard(held + "app drain\nloop run", "done"),
                ElementsAre("done m1 ok", "done m2 ok"));
    EXPECT_THAT(heard(held + "loop close\nloop run\nloop drain", "done"),
                ElementsAre("done m1 closed", "done m2 closed"));
}

TEST(Handlers, SwallowedFlushLeavesTheWriteUnflushed) {
    EXPECT_THAT(last_state("handler swallow-flush\nloop write-flush 5"),
                HasSubstr("unflushed=[5]"));
}

TEST(Handlers, WriteCrossesToAnExecutorAndBackEachInItsOwnStep) {
    const std::string sent = "handler encoder on executor\nloop write-flush object 5\nloop run\n";
    EXPECT_THAT(last_state(sent), EndsWith(" executor=1"));
    EXPECT_THAT(last_state(sent + "executor run"), HasSubstr("tasks=2"));
    EXPECT_THAT(heard(sent + "executor run\nloop run", "done"), ElementsAre("done m1 ok"));
}

TEST(Timers, FireAtTheirOwnTimesWithinOneWait) {
    const std::string idle = "handler idle 3s\nwait 1s\nloop write-flush 1\nwait 7s";
    EXPECT_THAT(heard(idle, "timer"),
                ElementsAre("timer at=3000", "timer at=4000", "timer at=7000"));
    EXPECT_THAT(heard(idle, "idle"), ElementsAre("idle first=yes", "idle first=no"));

    const std::string stalled =
        "sndbuf 0\nhandler write-timeout 5s\nloop write-flush 1\nwait 4999\n";
    EXPECT_THAT(heard(stalled, "exception"), IsEmpty());
    EXPECT_THAT(heard(stalled + "wait 1", "exception"), ElementsAre("exception timeout"));
}

TEST(Timers, WakeOnlyTheirOwnExecutor) {
    EXPECT_THAT(last_state("handler idle 1s\napp write 5\nwait 999"), HasSubstr("tasks=1"));
    EXPECT_THAT(last_state("handler idle 1s\napp write 5\nwait 1s"), HasSubstr("unflushed=[5]"));
    EXPECT_THAT(last_state("handler shape 1m on executor\nhandler encoder\napp write 5\nwait 3s"),
                HasSubstr("tasks=1"));
}

TEST(Timers, ShaperHoldsAWriteForItsSizeOverTheRate) {
    const std::string shaped = "handler shape 1000\nwait 100\nloop write-flush 500\nwait 399\n";
    EXPECT_THAT(heard(shaped, "done"), IsEmpty());
    EXPECT_THAT(heard(shaped + "wait 1", "done"), ElementsAre("done m1 ok"));
}

TEST(Timers, AreLateOnABlockedLoop) {
    const std::string blocked = "handler idle 1s\nloop block 5s\n";
    EXPECT_THAT(heard(blocked, "idle"), IsEmpty());
    EXPECT_THAT(heard(blocked + "loop run", "idle"), ElementsAre("idle first=yes"));
    EXPECT_EQ(events_of_kind(blocked, EventKind::wait_began).at(0).time_ns, 0);
    EXPECT_EQ(events_of_kind(blocked, EventKind::wait_ended).at(0).time_ns, 5'000'000'000);
}

TEST(Waiting, SignalThatComesFirstIsLost) {
    const std::string rest = "app write-flush 1\nloop run";
    EXPECT_THAT(heard("loop notify\napp await\n" + rest, "notify"),
                ElementsAre("notify -> nobody"));
    EXPECT_THAT(heard("loop notify\napp await\n" + rest, "done"), IsEmpty());
    const std::string in_time = "worker await\napp await\nloop notify\n" + rest;
    EXPECT_THAT(heard(in_time, "notify"), ElementsAre("notify -> worker app"));
    EXPECT_THAT(heard(in_time, "done"), ElementsAre("done m1 ok"));
}

TEST(Bounds, FullTaskQueueRejectsAndOnly4029KeepsTheCharge) {
    const std::string flood =
        "max-tasks 2\napp write-flush 100 x3\napp write-flush 100 unheard\nloop run";
    EXPECT_THAT(heard(flood, "done"), ElementsAre("done m1 ok", "done m2 ok", "done m3 rejected"));
    EXPECT_THAT(last_state(flood), HasSubstr("pending=0 "));
    EXPECT_THAT(last_state("netty 4.0.29\n" + flood), HasSubstr("pending=200 "));
}

TEST(Bounds, MemoryMayBeFilledExactlyAndComesBack) {
    const std::string full = "memory 300\nloop write 100\nloop write composite 150+50\n";
    EXPECT_THAT(heard(full, "out-of"), IsEmpty());
    EXPECT_THAT(heard(full + "app write 1", "out-of"), ElementsAre("out-of-memory bytes=1"));
    EXPECT_THAT(heard(full + "loop write heap 1", "done"), ElementsAre("done m3 memory"));
    EXPECT_THAT(last_state(full + "loop write file 5000"), EndsWith(" memory=300"));
    EXPECT_THAT(last_state(full + "loop flush"), EndsWith(" memory=0"));
    EXPECT_THAT(heard("memory 9\nhandler encoder\nloop write object 10", "done"),
                ElementsAre("done m1 encoder"));
}

TEST(Bounds, ReadWithoutMemoryClosesOnlyInLaterReleases) {
    const std::string starved = "memory 2047\npeer send 1\nloop run";
    EXPECT_THAT(heard(starved, "exception"), ElementsAre("exception memory"));
    EXPECT_THAT(heard(starved, "inactive"), IsEmpty());
    EXPECT_THAT(heard("netty 4.1.118\n" + starved, "inactive"), SizeIs(1));
}

TEST(Bounds, ReadThatIsRetriedForEverSpendsTheActions) {
    const auto play = [] {
        std::ignore = transcript_of(
            "memory 1000\nhandler idle 100 on executor\npeer send 10\nloop select\nwait 200");
    };
    EXPECT_THAT(play, testing::ThrowsMessage<InputError>(HasSubstr("2000000 actions")));
}

// As real Netty gives them: the idle event's write counts in the shaper's old interval or its new.
TEST(Guards, TimersWithOneDeadlineRunInTheOrderOfTheirHandlers) {
    const std::string steps =
        "on idle write-flush 170\nwait 1000\nloop write-flush 50\nwait 2000\n";
    EXPECT_THAT(heard("handler idle 1000\nhandler shape 100\n" + steps, "at=2"),
                ElementsAre("timer at=2000", "timer at=2700", "timer at=2900"));
    EXPECT_THAT(heard("handler shape 100\nhandler idle 1000\n" + steps, "at=2"),
                ElementsAre("timer at=2000", "timer at=2200", "timer at=2700"));
}

}  // namespace
}  // namespace highwater::scenario
