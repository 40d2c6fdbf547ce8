#include <gtest/gtest.h>

#include <string>

#include "lessons/harness/expect.hpp"
#include "lessons/harness/script.hpp"

namespace highwater::lessons {
namespace {

/// Unless a test makes room, the socket never takes a whole entry.
class List : public testing::Test {
protected:
    void step(std::string_view line) { script.step(line); }

    /// Makes the socket take the rest of one entry of 1,000 bytes, and half of the next.
    void send_one_entry() {
        step("peer read all");
        step("loop run");
        step("peer read all");
        step("loop run");
    }

    [[nodiscard]] std::string name(trace::Id entry) const {
        return script.recording().name_of_entry(entry);
    }

    void expect_flushed(const char* first, int count, std::string_view why) const {
        expect("flushed_entry_", name(state().flushed_entry), first, why);
        expect("flushed_", state().flushed_count, count, why);
    }
    void expect_unflushed(const char* first, std::string_view why) const {
        expect("unflushed_entry_", name(state().unflushed_entry), first, why);
    }
    void expect_tail(const char* last, std::string_view why) const {
        expect("tail_entry_", name(state().tail_entry), last, why);
    }
    void expect_link(trace::Id entry, const char* next, std::string_view why) const {
        const trace::EntryState* found = state().find_entry(entry);
        expect("The next of " + name(entry), name(found != nullptr ? found->next : 0), next, why);
    }

    [[nodiscard]] const trace::ChannelState& state() const { return script.state(); }

    Script script{"sndbuf 500\nwatermarks 3000 4000"};
};

TEST_F(List, TheFirstWriteStartsTheList) {
    step("loop write 1000");
    expect_tail("m1", "The tail is always the newest entry.");
    expect_unflushed("m1", "When nothing is unflushed, a new entry is the first unflushed one.");
    expect_flushed("null", 0, "A write flushes nothing.");
    expect("Pending", state().pending, 1096,
           "A new entry is charged once, with its pending_size: the message and 96 bytes.");
}

TEST_F(List, LaterWritesJoinAtTheTail) {
    step("loop write 1000 x3");
    expect_link(1, "m2", "The old tail must point at the new entry, or the chain ends there.");
    expect_link(2, "m3", "The old tail must point at the new entry, or the chain ends there.");
    expect_link(3, "null", "Nothing follows the newest entry.");
    expect_tail("m3", "The tail is always the newest entry.");
    expect_unflushed("m1", "It marks the oldest unflushed entry, so later writes leave it alone.");
}

TEST_F(List, AFlushMovesTheBoundary) {
    step("loop write 1000 x3");
    step("loop flush");
    expect_flushed("m1", 3, "A flush makes every unflushed entry a flushed one, and counts each.");
    expect_unflushed("null", "After a flush, no entry is unflushed.");
    expect_tail("m3", "A flush moves no entry, so the tail stays.");

    step("loop write 1000");
    expect_link(3, "m4", "It is one list: a new entry is linked behind the tail, flushed or not.");
    expect_unflushed("m4", "When nothing is unflushed, a new entry is the first unflushed one.");
}

TEST_F(List, ASecondFlushAddsToTheFirst) {
    step("loop write-flush 1000");
    step("loop write 1000 x2");
    step("loop flush");
    expect_flushed("m1", 3, "m1 is flushed and not yet sent, so it must stay at the front.");
    step("loop flush");
    expect_flushed("m1", 3, "With nothing unflushed, a flush changes nothing.");
}

TEST_F(List, FlushedWritesCannotBeCancelled) {
    step("loop write 1000 x2");
    step("loop flush");
    step("loop cancel m2");
    expect("The answer", script.heard("cancel"), "cancel m2 -> no",
           "A flush makes the promise of every entry that it reaches uncancellable.");
}

TEST_F(List, ACancelledWriteIsEmptiedAndRefunded) {
    step("loop write 1000 x3");
    step("loop cancel m2");
    step("loop flush");
    expect("Messages released", script.heard("release"), "release m2",
           "The flush must empty an entry whose promise is cancelled, or its bytes will be sent.");
    expect("Pending", state().pending, 2192,
           "Refund the cancelled entry's charge, which cancel() returns. Nobody else ever will.");
    expect_flushed("m1", 3, "A cancelled entry stays in the list, and counts as flushed.");
    expect_link(1, "m2", "A cancelled entry stays linked until it reaches the front.");
}

TEST_F(List, SentEntriesLeaveFromTheFront) {
    step("loop write 1000 x3");
    step("loop flush");
    send_one_entry();
    expect_flushed("m2", 2, "When an entry leaves, the next flushed one takes its place.");
    expect_tail("m3", "The tail changes only when the newest entry itself leaves.");
    expect("Pending", state().pending, 2192, "The caller of remove_entry makes the refund.");
}

TEST_F(List, AnUnflushedEntryStaysBehind) {
    step("loop write-flush 1000");
    step("loop write 1000");
    send_one_entry();
    expect("Bytes sent", script.socket().sent(), 1000,
           "m2 was never flushed. After the last flushed entry, do not follow next.");
    expect_flushed("null", 0, "m2 was never flushed. After the last flushed entry, there is none.");
    expect_unflushed("m2", "m2 is still waiting for its flush.");
    expect_tail("m2", "The tail changes only when the newest entry itself leaves.");
}

TEST_F(List, TheLastEntryLeavesNothingBehind) {
    step("loop write-flush 100");
    expect("Finished writes", script.heard("done"), "done m1 ok", "A flushed entry is sent.");
    expect_flushed("null", 0, "The list is empty.");
    expect_tail("null",
                "When the newest entry leaves, the tail must let go of it. Otherwise the "
                "next write is linked behind an entry that is back in the pool.");
    step("loop write-flush 100");
    expect("Bytes sent", script.socket().sent(), 200, "An emptied list must work like a new one.");
}

TEST_F(List, AHandlerMayFlushFromACharge) {
    step("on unwritable flush");
    step("loop write 5000");
    expect_flushed("m1", 1,
                   "The charge called a handler, which flushed and did not find the new "
                   "entry. Link it in first, and charge last.");
}

TEST_F(List, AHandlerMayFlushFromARefund) {
    step("loop write 1000");
    step("loop write 5000");
    step("loop write 1000");
    step("loop cancel m2");
    step("on writable flush");
    step("loop flush");
    expect_flushed("m1", 3,
                   "The refund for m2 called a handler, which flushed in the middle of your loop. "
                   "Bring the count and both pointers up to date before each refund, and read "
                   "them again after it.");
    expect_unflushed("null", "After a flush, no entry is unflushed.");
}

TEST_F(List, EveryByteGoesOutOnce) {
    step("loop write 300 x3");
    step("loop cancel m2");
    step("loop flush");
    step("loop write 300 x2");
    send_one_entry();
    step("loop flush");
    send_one_entry();
    expect("Bytes sent", script.socket().sent(), 1200, "Four writes of 300 were flushed.");
    expect("Pending", state().pending, 0, "An empty list holds no charge.");
    expect_tail("null", "The list is empty.");
}

}  // namespace
}  // namespace highwater::lessons
