#include <gtest/gtest.h>

#include <string>

#include "highwater/channel/outbound_buffer.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/script.hpp"

namespace highwater::lessons {
namespace {

// A write of 904 bytes is charged a round 1,000, and this socket holds exactly one.
constexpr const char* round_numbers = "watermarks 2000 4000\nsndbuf 904";
constexpr const char* old_netty = "netty 4.0.29\nwatermarks 2000 4000\nsndbuf 1000";

void expect_writable(const Script& script, bool wanted, std::string_view why) {
    const auto in_words = [](bool writable) { return writable ? "writable" : "unwritable"; };
    expect("The channel at a pending count of " + Shown(script.state().pending).text,
           in_words(script.state().unwritable_bits == 0), in_words(wanted), why);
}

void expect_events(const Script& script, int wanted, std::string_view why) {
    expect("Events fired in this step",
           script.recording().count_in_step(trace::EventKind::writability_fired), wanted, why);
}

void send_one_entry(Script& script) {
    script.step("peer read all");
    script.step("loop run");
}

TEST(Marks, EntriesAreChargedAndRefunded) {
    Script script(round_numbers);
    script.step("loop write 904 x2");
    expect("Pending", script.state().pending, 2000, "Each increment adds its size to the count.");
    script.step("loop flush");
    expect("Pending", script.state().pending, 1000, "Each decrement subtracts its size.");
    expect_events(script, 0, "The channel was writable all along, so there is nothing to tell.");
}

TEST(Marks, ExactlyAtTheHighMarkStaysWritable) {
    Script script(round_numbers);
    script.step("loop write 904 x4");
    expect_writable(script, true, "Exactly at the high mark is not above it.");
    script.step("loop write 904");
    expect_writable(script, false, "The count, with this write in it, is above the high mark.");
    expect("The unwritable word", script.state().unwritable_bits, 1, "The marks own bit 0.");
}

TEST(Marks, CrossingTheHighMarkFiresOnce) {
    Script script(round_numbers);
    script.step("loop write 4904");
    expect_events(script, 1, "The word went from zero to something, so the event fires.");
    expect("What the handler found", script.heard("writability"),
           "writability writable=no pending=5000",
           "Change the count and the word first, then fire, and pass `notify` on as it came.");
    script.step("loop write 904");
    expect_events(script, 0, "The channel was unwritable already. Fire only if the word was zero.");
    expect("Pending", script.state().pending, 6000, "The mark is no cap: every charge counts.");
}

TEST(Marks, ZeroBytesChangeNothing) {
    Script script(round_numbers);
    ChannelOutboundBuffer& buffer = *script.channel().outbound_buffer();
    constexpr std::string_view why =
        "A size of zero changes nothing, even if the marks have moved.";
    script.step("loop write 904");
    script.step("loop watermarks 100 200");
    script.on_loop("increment by 0",
                   [&] { buffer.increment_pending_outbound_bytes(0, Notify::now); });
    expect_writable(script, true, why);
    script.step("loop write 904");
    script.step("loop watermarks 3000 4000");
    script.on_loop("decrement by 0",
                   [&] { buffer.decrement_pending_outbound_bytes(0, Notify::now); });
    expect_writable(script, false, why);
}

TEST(Marks, AWriteFromAnotherThreadPostsItsEvent) {
    Script script(round_numbers);
    script.step("app write 5000");
    expect_events(script, 1, "The word went from zero to something, so the event fires.");
    script.step("loop task");
    script.step("loop task");
    expect("What the handler found", script.heard("writability"),
           "writability writable=no pending=5096",
           "This step's refund asked for Notify::posted, and its charge for Notify::now. Pass "
           "`notify` on as it came.");
}

TEST(Marks, ClosingRefundsInSilence) {
    Script script(round_numbers);
    script.step("loop write 904 x5");
    script.step("loop close");
    expect("Pending", script.state().pending, 0, "With Notify::never the count still falls.");
    constexpr std::string_view why =
        "With Notify::never the bit stays: nobody should be invited to write to a closed channel.";
    expect_events(script, 0, why);
    expect("The unwritable word", script.state().unwritable_bits, 1, why);
}

TEST(Marks, AUserBitMakesTheChannelUnwritable) {
    Script script(round_numbers);
    script.step("loop user-bit 3 set");
    expect("The unwritable word", script.state().unwritable_bits, 8,
           "Not writable means that the bit is set, and bit 3 is 1 << 3.");
    expect_events(script, 1, "The word went from zero to something, so the event fires.");
    expect("What a handler heard at once", script.heard("writability"), "",
           "A user bit's event is always Notify::posted.");
    script.step("loop user-bit 31 set");
    expect_events(script, 0, "The channel was unwritable already. Fire only if the word was zero.");
    script.step("loop user-bit 3 clear");
    expect("The unwritable word", script.state().unwritable_bits, 1U << 31,
           "Clearing one bit leaves the others as they are.");
    expect_events(script, 0, "Another bit is still set, so the channel is still unwritable.");
    script.step("loop user-bit 31 clear");
    expect_events(script, 1, "The word went back to zero, so the event fires.");
    expect("What a handler heard at once", script.heard("writability"), "",
           "A user bit's event is always Notify::posted.");
}

TEST(Marks, AUserBitHidesTheMarks) {
    Script script("watermarks 2000 4000");
    script.step("loop user-bit 1 set");
    script.step("loop write 5000");
    expect("The unwritable word", script.state().unwritable_bits, 3,
           "The marks set their own bit, whatever the other bits are.");
    expect_events(script, 0, "The channel was unwritable already. Fire only if the word was zero.");
    script.step("loop flush");
    expect("The unwritable word", script.state().unwritable_bits, 2,
           "The marks clear only their own bit.");
    expect_events(script, 0, "Another bit is still set, so the channel is still unwritable.");
}

TEST(Marks, InNetty4_0_29ReachingAMarkIsEnough) {
    Script script(old_netty);
    script.step("loop write 1000 x4");
    expect_writable(script, false, "If release_.marks_are_inclusive, reaching the mark is enough.");
    script.step("loop flush");
    send_one_entry(script);
    expect_writable(script, true, "If release_.marks_are_inclusive, reaching the mark is enough.");
}

TEST(Marks, OnlyBelowTheLowMarkIsItWritableAgain) {
    Script script(round_numbers);
    script.step("loop write 904 x5");
    script.step("loop flush");
    send_one_entry(script);
    expect_writable(script, false, "On the way down, only the low mark counts.");
    send_one_entry(script);
    expect_writable(script, false, "Exactly at the low mark is not below it.");
    send_one_entry(script);
    expect_writable(script, true, "The count is below the low mark, so bit 0 is cleared.");
    expect("What the handler found", script.heard("writability"),
           "writability writable=yes pending=1000",
           "The word went back to zero, so the event fires once, after the word has changed.");
    send_one_entry(script);
    expect_events(script, 0, "The channel was writable already, so there is nothing to tell.");
}

}  // namespace
}  // namespace highwater::lessons
