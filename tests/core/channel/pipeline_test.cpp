#include <gtest/gtest.h>

#include "highwater/loop/executor_group.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

/// Notes each write, and implements nothing else outbound.
struct WriteSpy : ChannelHandler {
    explicit WriteSpy(Log& notes) : log(notes) {}
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        log.push_back(context.name() + " write on " + this_thread());
        context.write(std::move(message), promise);
    }
    void handler_removed(ChannelHandlerContext& context) override {
        log.push_back(context.name() + " removed on " + this_thread());
    }
    Log& log;
};

struct Thrower final : EventLog {
    using EventLog::EventLog;
    void write(ChannelHandlerContext& /*context*/, Ref<Message> /*message*/,
               const Promise& /*promise*/) override {
        throw std::runtime_error("write");
    }
    void flush(ChannelHandlerContext& /*context*/) override { throw std::runtime_error("flush"); }
};

class PipelineTest : public testing::Test, public Rig {
protected:
    ChannelHandlerContext& add_spy(const std::string& name, EventExecutorGroup* group = nullptr) {
        auto& context = channel.pipeline().add_last(name, std::make_shared<WriteSpy>(log), group);
        sim.run();
        return context;
    }

    sim::SteppedLoop& worker = sim.add_executor("worker");
    EventExecutorGroup workers{{&worker, &sim.add_executor("worker2")}};
};

TEST(HandlerMask, CountsOverridesOnlyAndTrustsNoBasePointer) {
    struct Secretive final : WriteSpy {
        using WriteSpy::WriteSpy;

    private:
        void flush(ChannelHandlerContext& /*context*/) override {}
    };
    Log log;
    const WriteSpy spy(log);
    EXPECT_EQ(implemented_operations(spy), mask_of(Operation::write));
    EXPECT_EQ(implemented_operations(Secretive(log)),
              mask_of(Operation::write) | mask_of(Operation::flush));
    EXPECT_EQ(implemented_operations<ChannelHandler>(spy), ~OperationMask{0});
}

TEST_F(PipelineTest, ChannelWritesStartAtTheTailAndContextWritesAtItsPredecessor) {
    add_spy("first");
    ChannelHandlerContext& second = add_spy("second");
    write("loop", "a");
    on_loop([&] { second.write(sim.buffer("b")); });
    EXPECT_EQ(log, (Log{"second write on loop", "first write on loop", "first write on loop"}));
}

TEST_F(PipelineTest, EachExecutorHopChargesAndRefundsAgain) {
    add_spy("spy", &workers);
    write("loop", "12345");
    EXPECT_EQ(channel.pending_bytes(), 5 + 32);
    EXPECT_FALSE(worker.is_asleep());
    sim.run_task("worker");
    EXPECT_EQ(log, Log{"spy write on worker"});
    EXPECT_EQ(channel.pending_bytes(), 5 + 32);
    EXPECT_TRUE(sim.loop().is_asleep());
    sim.run_task();
    EXPECT_EQ(channel.pending_bytes(), 5 + 96);
}

TEST_F(PipelineTest, FlushFollowsItsWriteThroughAHandlerThatHasNoFlush) {
    add_spy("spy", &workers);
    write("loop", "hello");
    flush();
    EXPECT_EQ(worker.queued_tasks(), 2U);
    sim.run();
    EXPECT_EQ(socket.accepted_bytes(), "hello");
}

TEST_F(PipelineTest, OutboundCallsSkipAnInboundHandlerOnAnyExecutor) {
    channel.pipeline().add_first("inbound", std::make_shared<EventLog>(log), &workers);
    sim.run();
    write("loop", "hello");
    flush();
    EXPECT_EQ(socket.accepted_bytes(), "hello");

    on_loop([&] { channel.pipeline().head().fire_user_event_triggered(1); });
    EXPECT_EQ(log, Log{});
    sim.run_task("worker");
    EXPECT_EQ(log, Log{"event"});
}

TEST_F(PipelineTest, ChannelUsesOneMemberOfAGroup) {
    EXPECT_EQ(&add_spy("one", &workers).executor(), &worker);
    EXPECT_EQ(&add_spy("two", &workers).executor(), &worker);
    Channel& another = sim.connect().channel;
    EXPECT_EQ(another.pipeline()
                  .add_last("one", std::make_shared<WriteSpy>(log), &workers)
                  .executor()
                  .name(),
              "worker2");
}

TEST_F(PipelineTest, HandlerWhoseAdditionIsUnfinishedIsPassedBy) {
    sim.on("app", [&] { channel.pipeline().add_last("spy", std::make_shared<WriteSpy>(log)); });
    write("loop", "a");
    EXPECT_EQ(log, Log{});
    sim.run();
    write("loop", "b");
    EXPECT_EQ(log, Log{"spy write on loop"});
}

TEST_F(PipelineTest, QueuedWritePassesARemovedHandler) {
    add_spy("spy");
    write("app", "hello");
    on_loop([&] { EXPECT_TRUE(channel.pipeline().remove("spy")); });
    flush("app");
    sim.run();
    EXPECT_EQ(log, Log{"spy removed on loop"});
    EXPECT_EQ(socket.accepted_bytes(), "hello");
    EXPECT_FALSE(channel.pipeline().remove("spy"));
}

TEST_F(PipelineTest, CloseRemovesHandlersFromTheTailEachOnItsExecutor) {
    add_spy("first");
    add_spy("second", &workers);
    sim.on("app", [&] { channel.close(); });
    sim.run();
    EXPECT_EQ(log, (Log{"inactive", "second removed on worker", "first removed on loop"}));
    EXPECT_EQ(channel.ref_count(), 1);
}

TEST_F(PipelineTest, ThrowingWriteFailsThePromiseAndThrowingFlushReachesItsOwnHandler) {
    Log own;
    Promise promise;
    on_loop([&] {
        channel.pipeline().add_last("thrower", std::make_shared<Thrower>(own));
        promise = channel.write_and_flush(sim.buffer("a"));
    });
    EXPECT_EQ(describe(promise.cause()), "write");
    EXPECT_EQ(own, Log{"exception other"});
    EXPECT_EQ(log, Log{});
    EXPECT_TRUE(channel.is_active());
    EXPECT_EQ(sim.live().buffers, 0);
}

TEST_F(PipelineTest, ExceptionBeneathExceptionCaughtIsOnlyReported) {
    struct FlushesOnError final : ChannelHandler {
        void flush(ChannelHandlerContext& /*context*/) override {
            throw std::runtime_error("flush");
        }
        void exception_caught(ChannelHandlerContext& context, const Cause& /*cause*/) override {
            context.channel().flush();
        }
    };
    const Warnings warnings;
    on_loop([&] { channel.pipeline().add_last("loop", std::make_shared<FlushesOnError>()); });
    flush();
    EXPECT_EQ(warnings.texts, Log{"a handler threw beneath exception_caught: flush"});
}

TEST_F(PipelineTest, BadArgumentsThrowAndReleaseTheMessage) {
    const Promise done = channel.new_promise();
    done.try_success();
    for (const Promise& bad :
         {Promise(), done, sim.connect().channel.new_promise(), channel.close_future()}) {
        EXPECT_THROW(channel.write(sim.buffer("a"), bad), std::invalid_argument);
    }
    EXPECT_THROW(channel.write(nullptr), std::invalid_argument);
    EXPECT_THROW(add_spy("log"), std::invalid_argument);
    EXPECT_THROW(channel.set_water_marks({2, 1}), std::invalid_argument);
    EXPECT_THROW(channel.set_user_defined_writability(0, false), std::out_of_range);
    EXPECT_EQ(sim.live().buffers, 0);
}

}  // namespace
}  // namespace highwater::test
