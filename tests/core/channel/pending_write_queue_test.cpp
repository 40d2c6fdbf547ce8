#include "highwater/channel/pending_write_queue.hpp"

#include <gmock/gmock.h>

#include "support/rig.hpp"

namespace highwater::test {
namespace {

// Real Netty judges the usual cases: see tests/netty/handlers.
struct Queueing : Rig {
    explicit Queueing(const Release& release = netty_4_1_48) : Rig({}, release) {}
    Promise add(const std::string& text) {
        Promise promise = channel.new_promise();
        queue.add(sim.buffer(text), promise);
        return promise;
    }
    PendingWriteQueue queue{channel.pipeline().tail()};
};

TEST(PendingWrites, TheOldestReleaseChargesNoOverhead) {
    for (const auto& [release, charge] : {std::pair{&netty_4_0_29, 3}, {&netty_4_1_48, 67}}) {
        Queueing rig(*release);
        rig.on_loop([&] { rig.add("abc"); });
        EXPECT_EQ(rig.channel.pending_bytes(), charge);
    }
}

TEST(PendingWrites, WhatAListenerAddsMeanwhileFailsToo) {
    Queueing rig;
    rig.on_loop([&] {
        Promise late;
        rig.add("a").add_listener([&](const Promise& /*done*/) { late = rig.add("b"); });
        rig.queue.remove_and_fail_all(make_error(ErrorKind::io, "no"));
        EXPECT_EQ(outcome(late), "io");
    });
    EXPECT_TRUE(rig.queue.is_empty());
    EXPECT_EQ(rig.channel.pending_bytes(), 0);
    EXPECT_EQ(rig.sim.live().buffers, 0);
}

TEST(PendingWrites, APromiseThatWasCompletedMeanwhileStrandsNoOther) {
    Queueing rig;
    rig.on_loop([&] {
        rig.add("a").try_success();
        rig.add("b");
        const Promise all = rig.queue.remove_and_write_all();
        rig.channel.flush();
        EXPECT_EQ(outcome(all), "ok");
    });
    EXPECT_EQ(rig.socket.accepted_bytes(), "b");
    EXPECT_EQ(rig.channel.pending_bytes(), 0);
}

TEST(PendingWrites, NullIsRefusedAndLosesNothing) {
    Queueing rig;
    rig.on_loop([&] {
        EXPECT_EQ(rig.queue.current(), nullptr);
        rig.add("a");
        EXPECT_THROW(rig.queue.add(nullptr, rig.channel.new_promise()), std::invalid_argument);
        EXPECT_THROW(rig.queue.remove_and_fail(nullptr), std::invalid_argument);
    });
    EXPECT_EQ(rig.queue.size(), 1U);
    EXPECT_NE(rig.queue.current(), nullptr);
}

}  // namespace
}  // namespace highwater::test
