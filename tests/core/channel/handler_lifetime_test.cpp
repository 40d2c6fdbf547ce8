#include <gmock/gmock.h>

#include <set>

#include "highwater/loop/executor_group.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

/// Puts its mark in front of each write, and writes "bye" as it leaves.
struct Marker : ChannelHandler {
    Marker(Log& notes, std::string text) : log(notes), mark(std::move(text)) {}
    void handler_added(ChannelHandlerContext& /*context*/) override {
        log.push_back(mark + " added on " + this_thread());
    }
    void handler_removed(ChannelHandlerContext& context) override {
        log.push_back(mark + " removed on " + this_thread());
        Ref<ByteBuf> farewell = context.allocator().direct_buffer();
        farewell->write_string("bye");
        context.write_and_flush(std::move(farewell));
    }
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        Ref<ByteBuf> marked = context.allocator().direct_buffer();
        marked->write_string(mark).write_bytes(*as_buffer(message.get()));
        context.write(std::move(marked), promise);
    }
    Log& log;
    std::string mark;
};

TEST(Replace, TheNewHandlerIsToldFirstOnTheOldOnesExecutorAndSeesItsLastWrite) {
    Rig rig;
    EventExecutorGroup group({&rig.sim.add_executor("work")});
    ChannelPipeline& pipeline = rig.channel.pipeline();
    rig.on_loop(
        [&] { pipeline.add_last("codec", std::make_shared<Marker>(rig.log, "A"), &group); });
    rig.sim.run();
    rig.sim.on("app",
               [&] { pipeline.replace("codec", "codec", std::make_shared<Marker>(rig.log, "B")); });
    rig.write("app", "x");
    rig.flush("app");
    rig.sim.run();
    EXPECT_EQ(rig.log, (Log{"A added on work", "B added on work", "A removed on work"}));
    EXPECT_EQ(rig.socket.accepted_bytes(), "BbyeBx");
}

TEST(Replace, ABadRequestChangesNothing) {
    Rig rig;
    rig.on_loop([&] {
        ChannelPipeline& pipeline = rig.channel.pipeline();
        const auto other = std::make_shared<Marker>(rig.log, "B");
        pipeline.add_last("codec", std::make_shared<Marker>(rig.log, "A"));
        EXPECT_THROW(pipeline.replace("none", "new", other), std::invalid_argument);
        EXPECT_THROW(pipeline.replace("codec", "log", other), std::invalid_argument);
        EXPECT_THROW(pipeline.replace("codec", "new", std::shared_ptr<Marker>()),
                     std::invalid_argument);
        rig.channel.write_and_flush(rig.sim.buffer("x"));
    });
    EXPECT_EQ(rig.socket.accepted_bytes(), "Ax");
}

TEST(RemovedHandler, OneForEachRequestUsesBoundedMemory) {
    for (const Release* release : all_releases) {
        Rig rig({}, *release);
        std::set<const ChannelHandlerContext*> contexts;
        for (int request = 0; request < 2000; ++request) {
            std::weak_ptr<ChannelHandler> oldest;
            rig.on_loop([&] {
                const auto handler = std::make_shared<ChannelHandler>();
                oldest = handler;
                contexts.insert(&rig.channel.pipeline().add_last("request", handler));
                rig.channel.pipeline().remove("request");
            });
            rig.sim.run();
            ASSERT_TRUE(oldest.expired()) << release->name;
        }
        EXPECT_LT(contexts.size(), 300U);
    }
}

/// Takes itself out, and leaves work behind that uses it.
struct Leaver final : ChannelHandler {
    explicit Leaver(Log& notes) : log(notes) {}
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        context.channel().pipeline().remove(context.name());
        context.write(std::move(message), promise);
        promise.add_listener([this, &context](const Promise& /*done*/) {
            context.executor().schedule(std::chrono::seconds(1),
                                        [this, &context] { log.push_back(context.name()); });
        });
    }
    Log& log;
};

TEST(RemovedHandler, ItAndItsContextLastAsLongAsWhatItStarted) {
    Rig rig;
    std::weak_ptr<Leaver> first;
    const auto serve = [&](const std::string& name) {
        const auto handler = std::make_shared<Leaver>(rig.log);
        rig.on_loop([&] { rig.channel.pipeline().add_last(name, handler); });
        rig.write("loop", "x");
        rig.sim.run();
        return std::weak_ptr(handler);
    };
    first = serve("first");
    for (int request = 0; request < 600; ++request) {
        serve("later");
    }
    rig.flush();
    EXPECT_FALSE(first.expired());
    rig.sim.run_for(std::chrono::seconds(1));
    ASSERT_EQ(rig.log.size(), 601U);
    EXPECT_EQ(rig.log.front(), "first");
    EXPECT_TRUE(first.expired());
}

TEST(RemovedHandler, OneThatHoldsItsOwnListenerGoesWithItsChannel) {
    struct Keeper final : ChannelHandler {
        void handler_added(ChannelHandlerContext& context) override {
            kept = context.new_promise().add_listener([](const Promise& /*done*/) {});
        }
        Promise kept;
    };
    auto handler = std::make_shared<Keeper>();
    const std::weak_ptr<Keeper> watched = handler;
    {
        Rig rig;
        rig.on_loop([&] {
            rig.channel.pipeline().add_last("keeper", std::move(handler));
            rig.channel.pipeline().remove("keeper");
        });
    }
    EXPECT_TRUE(watched.expired());
}

TEST(RemovedHandler, ItIsToldEvenIfItsExecutorHasEnded) {
    Rig rig;
    sim::SteppedLoop& work = rig.sim.add_executor("work");
    EventExecutorGroup group({&work});
    rig.on_loop([&] {
        rig.channel.pipeline().add_last("codec", std::make_shared<Marker>(rig.log, "A"), &group);
    });
    rig.sim.run();
    work.shut_down();
    rig.on_loop([&] { rig.channel.pipeline().remove("codec"); });
    EXPECT_EQ(rig.log, (Log{"A added on work", "A removed on loop"}));
}

TEST(RemovedHandler, OneThatWasNeverToldOfItsAdditionIsNeverCalled) {
    Rig rig({}, netty_4_0_29);
    EventExecutorGroup group({&rig.sim.add_executor("work")});
    rig.on_loop([&] {
        rig.channel.pipeline().add_last("codec", std::make_shared<Marker>(rig.log, "A"), &group);
        rig.channel.write_and_flush(rig.sim.buffer("x"));
    });
    rig.sim.on("work", [&] { rig.channel.pipeline().remove("codec"); });
    rig.sim.run();
    EXPECT_EQ(rig.socket.accepted_bytes(), "x");
    EXPECT_EQ(rig.log, Log{});
}

}  // namespace
}  // namespace highwater::test
