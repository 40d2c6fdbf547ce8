#include <gtest/gtest.h>

#include <string>

#include "lessons/harness/expect.hpp"
#include "lessons/harness/script.hpp"

namespace highwater::lessons {
namespace {

using trace::EventKind;

void expect_calls(const Script& script, int wanted, std::string_view why) {
    const Recording& recording = script.recording();
    expect("System calls in this step",
           recording.count_in_step(EventKind::socket_sent) +
               recording.count_in_step(EventKind::socket_sent_file),
           wanted, why);
}

void expect_op_write(const Script& script, bool wanted, std::string_view why) {
    const auto in_words = [](bool on) { return on ? "on" : "off"; };
    expect("OP_WRITE", in_words(script.state().socket.op_write), in_words(wanted), why);
}

void expect_tasks(Script& script, int wanted, std::string_view why) {
    expect("Queued tasks", script.simulation().loop().queued_tasks(), wanted, why);
}

void expect_limit(const Script& script, ByteCount wanted, std::string_view why) {
    expect("The gather limit", script.state().socket.gather_limit, wanted, why);
}

/// The socket is left with room for `room` bytes, and the limit at its first value of 20,000.
void leave_room_for(Script& script, int room) {
    script.step("loop write-flush " + std::to_string(10'000 - room));
}

TEST(WriteLoop, WhatIsFlushedIsSent) {
    Script script;
    script.step("loop write 100 x3");
    script.step("loop flush");
    expect_that(script.socket().system_calls() > 0,
                "The socket was never called. Set the spins, gather, and send the slices.");
    expect("The writes", script.heard("done"), "done m1 ok, done m2 ok, done m3 ok",
           "After a call, remove_bytes finishes the entries that it took.");
    expect("System calls", script.heard("send"), "send buffers=3 bytes=300 -> 300",
           "One call takes all the slices, and then nothing is left to send.");
    expect_tasks(script, 0, "When nothing flushed is left, return: there is nothing to continue.");
    expect_op_write(script, false, "All is sent, so there is nothing to wait for.");
}

TEST(WriteLoop, AShortWriteIsTriedAgain) {
    Script script;
    script.step("socket limit 400");
    script.step("loop write-flush 1000");
    expect_calls(script, 3,
                 "A short write is no proof of a full socket. Remove what it took, and go round "
                 "again.");
}

TEST(WriteLoop, AFullSocketWaitsForTheSelector) {
    Script script("sndbuf 2500");
    script.step("loop write 1000 x4");
    script.step("loop flush");
    expect_calls(script, 2, "Stop at the first call that takes nothing.");
    expect_op_write(script, true, "Only the selector can tell when a full socket has room again.");
    expect_tasks(script, 0, "A task would find the socket just as full. Return, and wait.");
    script.step("peer read all");
    script.step("loop select");
    expect("Bytes sent", script.socket().sent(), 4000, "The loop goes on where it stopped.");
    expect_op_write(script, false,
                    "An idle socket always has room, so with OP_WRITE left on, the thread would "
                    "never sleep.");
}

TEST(WriteLoop, AfterSixteenSpinsATaskCarriesOn) {
    Script script;
    script.step("socket limit 100");
    script.step("loop write-flush 2000");
    expect_calls(script, 16, "Each call that takes something costs one of spin_count_ spins.");
    expect_op_write(script, false, "This socket is not full, so there is nothing to wait for.");
    expect_tasks(script, 1, "Without a continuation, the rest would wait for the next flush.");
    script.step("loop task");
    expect_calls(script, 4, "Each run of the loop starts with fresh spins.");
}

TEST(WriteLoop, TheSpinCountIsAnOption) {
    Script script("spin 2");
    script.step("socket limit 100");
    script.step("loop write-flush 200");
    expect_tasks(script, 1,
                 "This channel's spin_count_ is 2. When the spins are used up, Netty queues the "
                 "continuation without asking whether anything is left.");
}

TEST(WriteLoop, TheLastSpinCanFindTheSocketFull) {
    Script script("spin 2\nsndbuf 100");
    script.step("loop write-flush 200");
    expect_op_write(script, true, "A call that takes nothing means a full socket, on any spin.");
}

TEST(WriteLoop, AFileRegionGetsACallOfItsOwn) {
    Script script;
    script.step("loop write 200");
    script.step("loop write file 5000");
    script.step("loop write 200");
    script.step("loop flush");
    expect("System calls", script.heard("send"),
           "send buffers=1 bytes=200 -> 200, sendfile bytes=5000 -> 5000, "
           "send buffers=1 bytes=200 -> 200",
           "When gathering gives no slices, call do_write0 instead of send, and go round again.");
}

TEST(WriteLoop, AnEmptyEntryCostsNoSpinAndAFileCostsOne) {
    Script script("spin 2");
    script.step("loop write 0 x3");
    script.step("loop flush");
    expect("The writes", script.heard("done"), "done m1 ok, done m2 ok, done m3 ok",
           "Subtract what do_write0 returns. For an empty entry that is zero.");
    script.step("socket limit 100");
    script.step("loop write-flush file 500");
    expect_calls(script, 2, "Subtract what do_write0 returns. For a part of a file that is one.");
    expect_op_write(script, false, "This socket is not full, so there is nothing to wait for.");
}

TEST(WriteLoop, AFileCanMeetAFullSocket) {
    Script script("sndbuf 1000");
    script.step("loop write-flush file 5000");
    expect_op_write(script, true,
                    "do_write0 returned socket_full, which takes the spins below zero. That is a "
                    "full socket, and not the end of a fair turn.");
}

TEST(WriteLoop, AListenersFlushJoinsTheRunningLoop) {
    Script script;
    script.step("loop write 100");
    script.step("on done m1 write-flush 200");
    script.step("loop flush");
    expect("Bytes sent", script.socket().sent(), 300,
           "remove_bytes runs listeners, which may flush more. Ask is_empty() in every round.");
}

TEST(GatherLimit, ItHalvesWhenLessThanHalfIsTaken) {
    Script script("sndbuf 10000");
    script.step("loop write-flush 100");
    expect_limit(script, 20'000, "A call that takes all of its offer may only raise the limit.");
    script.step("loop write-flush 6900");
    script.step("loop write 4000 x4");
    script.step("loop flush");
    expect_limit(script, 8000,
                 "The socket took 3,000 of 16,000 bytes, so the limit becomes half of that offer. "
                 "The next call took nothing, which adjusts nothing.");
    expect("System calls", script.heard("send"),
           "send buffers=4 bytes=16000 -> 3000, send buffers=2 bytes=5000 -> 0",
           "Each round gathers afresh, under the limit as it is now.");
}

TEST(GatherLimit, ItStaysWhenHalfIsTaken) {
    Script script("sndbuf 10000");
    leave_room_for(script, 4000);
    script.step("loop write-flush 8000");
    expect_limit(script, 20'000, "Exactly half is not less than half.");
}

TEST(GatherLimit, ASmallOfferNeverShrinksIt) {
    Script script("sndbuf 10000");
    leave_room_for(script, 100);
    script.step("loop write-flush 4096");
    expect_limit(script, 20'000, "An offer of small_attempt bytes or less leaves the limit alone.");
}

TEST(GatherLimit, ItDoublesWhenAllIsTaken) {
    Script script("sndbuf 10000");
    leave_room_for(script, 3000);
    script.step("loop write 2000 x15");
    script.step("loop flush");
    script.step("peer read 9000");
    script.step("loop select");
    expect_limit(script, 18'000,
                 "Under a limit of 10,000, the socket took all of an offer of 9,000 bytes. The "
                 "limit becomes twice the offer, and not twice the old limit.");
}

}  // namespace
}  // namespace highwater::lessons
