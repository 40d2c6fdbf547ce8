#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "lessons/10-callback-is-a-hint/incident/large_order.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {
namespace {

struct FlushWhenUnwritable final : ChannelHandler {
    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (!context.channel().is_writable()) {
            context.flush();
        }
        context.fire_channel_writability_changed();
    }
};

/// "AAaaaBBbb" gives "A a B b".
std::string letters_of(const std::string& bytes) {
    std::string letters;
    for (const char byte : bytes) {
        if (letters.empty() || letters.back() != byte) {
            letters.append(letters.empty() ? "" : " ").push_back(byte);
        }
    }
    return letters;
}

class Pumping : public testing::Test {
protected:
    void place(const std::vector<std::size_t>& body_sizes, std::size_t header_size = 8) {
        std::string caption = "orders arrive, with bodies of";
        for (const std::size_t size : body_sizes) {
            caption += " " + std::to_string(size);
        }
        sim.step(caption + " bytes");
        wanted += place_orders(sim, peer.channel, outbox, body_sizes, header_size);
        sim.run();
        expect_that(peer.channel.water_marks() == pump_marks,
                    "The water marks were changed. That makes the events rarer, until the day that "
                    "an order is larger still.");
    }

    void read_to_the_end() {
        sim.step("the peer reads until no more comes");
        while (peer.socket.held() > 0) {
            sim.peer_read(peer);
            sim.run();
        }
    }

    void expect_pending_at_most(ByteCount limit, const std::string& why) const {
        const ByteCount pending = peer.channel.pending_bytes();
        expect_that(pending <= limit, "Pending is " + Shown(pending).text +
                                          ", so an order was begun while the channel was "
                                          "unwritable.\n" +
                                          why);
    }

    [[nodiscard]] const char* what_went_wrong() {
        const std::string& sent = peer.socket.accepted_bytes();
        const auto is_repeated = [&](char letter) {
            return std::ranges::count(sent, letter) > std::ranges::count(wanted, letter);
        };
        if (std::ranges::any_of(letters_of(sent), is_repeated)) {
            return "An order was sent twice. A flush can call your pump again before it returns, "
                   "and that call found the order still in the outbox.";
        }
        if (sent.size() == wanted.size()) {
            return "One order cut into another. Even a plain write can call your pump again, and "
                   "that inner call must not write.";
        }
        if (recording.channel().unflushed_entry != 0) {
            return "Some of it is written but not flushed, and so will never drain.";
        }
        if (outbox.is_empty()) {
            return "An order left the outbox and was never written: it was dropped.";
        }
        return sim.loop().next_deadline()
                   ? "There is room, and the pump is waiting for a timer. Go on when the event "
                     "comes."
                   : "There is room, and the pump has stalled. If it ignored an event because it "
                     "was "
                     "busy, it must ask the channel again after its last flush.";
    }

    void expect_all_sent() {
        const std::string& sent = peer.socket.accepted_bytes();
        if (sent != wanted) {
            const char* why = what_went_wrong();
            expect("Headers (A) and bodies (a) sent", letters_of(sent), letters_of(wanted), why);
            expect("Bytes sent", sent.size(), wanted.size(), why);
            expect_that(false, "The bytes that were sent are not those of the orders.");
        }
        expect("Buffers not yet released", sim.live().buffers.load(), 0,
               "Every order has gone, and something still holds a Ref to one.");
    }

    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    Outbox outbox{sim.allocator()};
    sim::Connection peer = connect_pump(sim, make_pump(outbox));
    std::string wanted;
};

TEST_F(Pumping, SmallOrdersGoAtOnce) {
    place({100, 200});
    expect_all_sent();
}

TEST_F(Pumping, AnOrderAboveTheHighMarkIsSentOnce) {
    place({3000, 100});
    read_to_the_end();
    expect_all_sent();
}

TEST_F(Pumping, ASilentPeerLeavesOrdersInTheOutbox) {
    place(std::vector<std::size_t>(12, 900));
    expect_pending_at_most(pump_marks.high + 8 + 900 + ByteCount{2} * 96,
                           "Ask the channel before each order, and return if it says no. Sleeping "
                           "does not help: this thread is the one that sends.");
    read_to_the_end();
    expect_all_sent();
}

TEST_F(Pumping, ThreeEventsForOneWriteDoNotFoolIt) {
    sim.step("another thread writes 6000 bytes of its own, all 'z', and the first event arrives");
    wanted = std::string(6000, 'z');
    sim.on("app", [&] { peer.channel.write_and_flush(sim.buffer(wanted)); });
    sim.run_task();
    place({100, 200, 300});
    expect_pending_at_most(6000 + 96,
                           "Events do not take turns, and one may be stale when it arrives. Only "
                           "is_writable() knows the state.");
    read_to_the_end();
    expect_all_sent();
}

TEST_F(Pumping, NothingComesBetweenAHeaderAndItsBody) {
    sim.step("a handler is added that flushes whenever the channel turns unwritable");
    sim.on("loop", [&] {
        peer.channel.pipeline().add_first("flusher", std::make_shared<FlushWhenUnwritable>());
    });
    place({100, 200}, /*header_size=*/2500);
    read_to_the_end();
    expect_all_sent();
}

TEST_F(Pumping, TheWarehouseGetsEachOrderOnce) {
    place({100, 3000, 200, 300});
    read_to_the_end();
    expect_all_sent();
}

}  // namespace
}  // namespace highwater::lessons
