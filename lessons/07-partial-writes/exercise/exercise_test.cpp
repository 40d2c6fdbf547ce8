#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>

#include "highwater/channel/outbound_buffer.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/script.hpp"

namespace highwater::lessons {
namespace {

constexpr std::size_t many_slices = 1024;
constexpr ByteCount many_bytes = 1'000'000;

/// Calls the learner's functions one at a time, with no write loop around them.
class PartialWrites : public testing::Test {
protected:
    /// The slices' sizes, as in "100+200", and the sum that came with them.
    struct Offer {
        std::string slices;
        ByteCount bytes = 0;
    };

    void mark_flushed() {
        script.on_loop("the entries are marked as flushed", [&] { buffer.add_flush(); });
    }

    Offer gather(std::size_t max_count = many_slices, ByteCount max_bytes = many_bytes) {
        Offer offer;
        script.on_loop(fmt::format("nio_buffers({}, {})", max_count, max_bytes), [&] {
            const Gathered gathered = buffer.nio_buffers(max_count, max_bytes);
            for (const Slice& slice : gathered.slices) {
                offer.slices += (offer.slices.empty() ? "" : "+") + std::to_string(slice.size());
            }
            offer.bytes = gathered.bytes;
        });
        return offer;
    }

    void remove_bytes(ByteCount written) {
        script.on_loop(fmt::format("remove_bytes({})", written),
                       [&] { buffer.remove_bytes(written); });
    }

    [[nodiscard]] std::string first_flushed() const {
        return script.recording().name_of_entry(script.state().flushed_entry);
    }

    Script script{"watermarks 2000 4000"};
    ChannelOutboundBuffer& buffer = *script.channel().outbound_buffer();
};

TEST_F(PartialWrites, EachFlushedBufferIsGathered) {
    script.step("loop write 100");
    script.step("loop write composite 200+300");
    mark_flushed();
    const Offer offer = gather();
    expect("The slices", offer.slices, "100+200+300",
           "Walk the list from flushed_entry_, and append each buffer's slices.");
    expect("The sum", offer.bytes, 600, "Add up the readable bytes of the buffers that you take.");
    expect("The slices of a second call", gather().slices, "100+200+300",
           "Gathering changes nothing: the socket may take none of it.");
}

TEST_F(PartialWrites, UnflushedEntriesAreNotGathered) {
    script.step("loop write 100");
    mark_flushed();
    script.step("loop write 200");
    expect("The slices", gather().slices, "100",
           "It is all one list, so you have to stop at unflushed_entry_.");
}

TEST_F(PartialWrites, GatheringStopsAtAFileRegion) {
    script.step("loop write 100");
    script.step("loop write file 500");
    script.step("loop write 200");
    mark_flushed();
    expect("The slices", gather().slices, "100",
           "A file region needs a call of its own, and nothing behind it may go first.");
}

TEST_F(PartialWrites, GatheringStopsBeforeTheByteLimitIsPassed) {
    script.step("loop write 100");
    script.step("loop write 200");
    script.step("loop write 50");
    mark_flushed();
    expect("The slices", gather(many_slices, 300).slices, "100+200",
           "A sum of exactly max_bytes is allowed, and no more.");
    const Offer offer = gather(many_slices, 299);
    expect("The slices", offer.slices, "100",
           "Stop before a buffer that does not fit. A smaller one may not overtake it.");
    expect("The sum", offer.bytes, 100, "A buffer that is left out does not count.");
}

TEST_F(PartialWrites, TheFirstBufferGoesWhole) {
    script.step("loop write 0");
    script.step("loop write 1000");
    script.step("loop write 100");
    mark_flushed();
    expect("The slices", gather(many_slices, 300).slices, "1000",
           "While there is no slice yet, max_bytes does not apply. Otherwise a large buffer could "
           "never be sent. An empty entry gives no slice, and is no reason to stop.");
}

TEST_F(PartialWrites, GatheringStopsAtTheSliceLimit) {
    script.step("loop write 100");
    script.step("loop write composite 10+20+30");
    script.step("loop write 200");
    mark_flushed();
    const Offer exact = gather(4);
    expect("The slices", exact.slices, "100+10+20+30", "max_count counts slices, not entries.");
    expect("The sum", exact.bytes, 160, "Stop as soon as there are max_count slices.");
    const Offer cut = gather(3);
    expect("The slices", cut.slices, "100+10+20",
           "A composite can overshoot max_count. Cut the array back to that size.");
    expect("The sum", cut.bytes, 160, "As in Netty, a composite that is cut short counts whole.");
}

TEST_F(PartialWrites, EntriesThatAreSentAreRemoved) {
    script.step("loop write 100 x4");
    mark_flushed();
    remove_bytes(200);
    expect("The first flushed entry", first_flushed(), "m3",
           "Remove each entry that the bytes cover, even one that is exactly covered, and take its "
           "size off what is left.");
    remove_bytes(200);
    expect("The first flushed entry", first_flushed(), "null", "Those bytes covered all the rest.");
}

TEST_F(PartialWrites, AHalfSentEntryStaysAndMovesOn) {
    script.step("loop write 1000 x3");
    mark_flushed();
    remove_bytes(1400);
    expect("The first flushed entry", first_flushed(), "m2",
           "An entry stays until its last byte is taken.");
    expect("The slices", gather().slices, "600+1000",
           "Move the reader index on by the 400 bytes that were left over, or they would be sent "
           "again.");
    expect("Pending", script.state().pending, 2192,
           "A half-sent entry holds all its memory, so it keeps all its charge.");
    remove_bytes(600);
    expect("The first flushed entry", first_flushed(), "m3",
           "Compare with the bytes that are still readable, not with the message's whole size.");
}

TEST_F(PartialWrites, EveryByteIsReportedAsProgress) {
    std::string totals;
    script.on_loop("loop write 1000, with a progress listener", [&] {
        script.channel()
            .write(script.simulation().buffer(std::string(1000, 'x')))
            .add_progress_listener([&](ByteCount sent, ByteCount /*total*/) {
                totals += (totals.empty() ? "" : ", ") + std::to_string(sent);
            });
    });
    script.step("loop write 1000");
    mark_flushed();
    remove_bytes(300);
    remove_bytes(300);
    expect("What the listener heard", totals, "300, 600",
           "Call progress with the bytes that this call took of the entry. It keeps the total.");
    remove_bytes(500);
    expect("What the listener heard", totals, "300, 600, 1000",
           "An entry's last bytes are progress too. Report its own share, before you remove it.");
}

TEST_F(PartialWrites, EmptyEntriesGoWithTheBytesBeforeThem) {
    script.step("loop write 100 x2");
    script.step("loop write 0");
    script.step("loop write file 500");
    script.step("loop cancel m2");
    mark_flushed();
    remove_bytes(100);
    expect("The first flushed entry", first_flushed(), "m4",
           "Empty and cancelled entries are removed even when no bytes are left. A file region "
           "ends the loop.");
}

TEST_F(PartialWrites, AListenerMayCloseTheChannel) {
    script.step("loop write 100 x3");
    script.step("on done m1 close");
    script.step("loop flush");
    expect("The writes", script.heard("done"), "done m1 ok, done m2 closed, done m3 closed",
           "A listener can empty the list. Ask for current() afresh after each removal.");
}

TEST(SlowPeer, GetsEveryByteOnceAndInOrder) {
    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    const sim::Connection connection =
        sim.connect({.socket = {.send_buffer_size = 16}, .channel = {.water_marks = {200, 400}}});
    sim.step("write three messages, and flush");
    sim.on("loop", [&] {
        for (const char* text : {"The kernel ", "does not care where ", "your messages end."}) {
            connection.channel.write(sim.buffer(text));
        }
        connection.channel.flush();
    });
    for (int round = 0; round < 3; ++round) {
        sim.step("the peer reads 16 bytes, and the loop runs");
        sim.peer_read(connection);
        sim.run();
    }
    expect("What the socket took", connection.socket.accepted_bytes(),
           "The kernel does not care where your messages end.",
           "Each call must go on exactly where the one before it stopped.");
}

}  // namespace
}  // namespace highwater::lessons
