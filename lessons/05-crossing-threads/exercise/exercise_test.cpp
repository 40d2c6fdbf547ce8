#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "highwater/loop/executor_group.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/script.hpp"

namespace highwater::lessons {
namespace {

using trace::EventKind;

/// Looks at what a task delivers, and passes nothing on.
struct Receiver : ChannelHandler {
    void write(ChannelHandlerContext& /*context*/, Ref<Message> /*message*/,
               const Promise& promise) override {
        writes += 1;
        had_promise = static_cast<bool>(promise);
    }

    int writes = 0;
    bool had_promise = false;
};

const trace::TaskState& newest_task(const Script& script) {
    return script.recording().snapshot().executors.at(script.state().loop).queue.back();
}

void shut_down_loop(Script& script) {
    script.simulation().step("the loop is shut down, and rejects all tasks");
    script.simulation().loop().shut_down();
}

/// A shut-down loop runs no listener, so the outcome is read from the promise itself.
void expect_rejected_write(Script& script, bool flush) {
    sim::Simulation& sim = script.simulation();
    sim.step(flush ? "app write-flush 1000" : "app write 1000");
    Promise promise;
    sim.on("app", [&] {
        Ref<ByteBuf> message = sim.buffer(std::string(1000, 'x'));
        promise = flush ? script.channel().write_and_flush(std::move(message))
                        : script.channel().write(std::move(message));
    });
    expect("The promise", promise.cause() ? std::string(name_of(kind_of(promise.cause()))) : "open",
           "rejected", "Nobody else will complete it. Call fail_write with the rejection.");
}

TEST(WriteTask, ATaskKeepsItsMessageAndIsCharged) {
    Script script;
    script.step("app write 1000");
    expect("Messages released", script.heard("release"), "",
           "init must keep the message in message_, or it is freed when init returns.");
    expect("Pending", script.state().pending, 1032,
           "init adds charge_for(*message) to the count, which includes the task's 32 bytes.");
    expect("The charge in size_", newest_task(script).charge, 1032,
           "init must remember the charge, so that it can be refunded.");
    expect("The sign bit of size_", newest_task(script).flush, false,
           "A plain write does not ask for a flush.");
}

TEST(WriteTask, RunningRefundsAndDelivers) {
    Script script;
    const auto receiver = std::make_shared<Receiver>();
    script.simulation().on("loop",
                           [&] { script.channel().pipeline().add_last("receiver", receiver); });
    script.step("app write 1000");
    script.step("loop task");
    expect("Writes that reached the next handler", receiver->writes, 1, "run calls deliver, once.");
    expect_that(receiver->had_promise,
                "The write arrived without its promise. init must keep that in promise_.");
    expect("Pending", script.state().pending, 0,
           "This handler keeps nothing, so the task's refund should leave nothing.");
}

TEST(WriteTask, TheMessageIsNeverCountedTwice) {
    Script script("watermarks 1000 2000");
    script.step("app write 1000");
    script.step("loop task");
    expect("Writability events", script.recording().count_in_step(EventKind::writability_fired), 0,
           "For a moment both the task and its entry were charged. Refund first, then deliver.");
    expect("System calls", script.heard("send"), "", "A plain write does not flush.");
    expect("Pending", script.state().pending, 1096, "Only the entry's charge should be left.");
}

TEST(WriteTask, TheSignBitAsksForAFlush) {
    Script script;
    script.step("app write-flush 1000");
    constexpr std::string_view why =
        "To ask for a flush, keep the charge as it is and set flush_bit in it.";
    expect("The sign bit of size_", newest_task(script).flush, true, why);
    expect("The other 31 bits of size_", newest_task(script).charge, 1032, why);
    expect("Pending", script.state().pending, 1032, "The flush bit is no part of the charge.");
    script.step("loop task");
    expect("Bytes sent", script.socket().sent(), 1000,
           "The sign bit is set, so run must deliver with a flush.");
    expect("Pending", script.state().pending, 0, "Clear the flush bit to get the charge back.");
}

TEST(WriteTask, TheChargePostsItsEvent) {
    Script script("watermarks 2000 4000");
    sim::Simulation& sim = script.simulation();
    EventExecutorGroup group({&sim.add_executor("executor")});
    sim.step("a handler with an executor of its own is added");
    sim.on("loop", [&] {
        script.channel().pipeline().add_last("receiver", std::make_shared<Receiver>(), &group);
    });
    sim.run();
    script.step("loop write 5000");
    expect("What a handler heard at once", script.heard("writability"), "",
           "A handler that wrote now would get ahead of this task, which is not queued yet. Use "
           "Notify::posted.");
}

TEST(WriteTask, AHandlerCannotWriteAheadOfTheTask) {
    Script script("watermarks 2000 4000");
    script.step("on writable write 10");
    script.step("app write 5000");
    script.step("loop task");
    script.step("loop task");
    expect("The first message in the list",
           script.recording().name_of_entry(script.state().unflushed_entry), "m1",
           "The refund's event ran at once, and its handler wrote ahead of the message that the "
           "task still holds. Use Notify::posted.");
}

TEST(WriteTask, AClosedChannelCountsNothing) {
    Script script;
    constexpr std::string_view why =
        "The channel has closed, and has no buffer to count in. Deliver it all the same: the head "
        "will fail the promise.";
    script.step("app write 1000");
    script.step("loop close");
    script.step("loop run");
    expect("The write that was queued", script.heard("done"), "done m1 closed", why);
    script.step("app write 1000");
    expect("Messages released", script.heard("release"), "",
           "init keeps the write even if there is no buffer to charge.");
    script.step("loop run");
    expect("The write after the close", script.heard("done"), "done m2 closed", why);
}

TEST(WriteTask, ARejectedTaskFailsAndIsRefunded) {
    Script script;
    shut_down_loop(script);
    expect_rejected_write(script, /*flush=*/false);
    expect("Pending", script.state().pending, 0,
           "A rejected task will never run, so cancel has to refund it.");
    expect_rejected_write(script, /*flush=*/true);
    expect("Pending", script.state().pending, 0, "Clear the flush bit to get the charge back.");
}

TEST(WriteTask, ATaskCanBeRejectedAfterTheChannelHasClosed) {
    Script script;
    script.step("loop close");
    script.step("loop run");
    shut_down_loop(script);
    expect_rejected_write(script, /*flush=*/false);
}

TEST(WriteTask, Netty4_0_29KeepsARejectedCharge) {
    Script script("netty 4.0.29");
    shut_down_loop(script);
    expect_rejected_write(script, /*flush=*/false);
    expect("Pending", script.state().pending, 1000,
           "The port follows this release even here: refund only if refunds_rejected_task.");
}

TEST(WriteTask, TwoWorkersShareAChannel) {
    Script script("watermarks 2000 4000\nhandler encoder");
    script.step("app write 1000");
    script.step("app2 write object 500");
    script.step("app write-flush 1000");
    expect("Pending", script.state().pending, 2104, "Each task is charged for its own message.");
    script.step("loop run");
    expect("The writes", script.heard("done"), "done m1 ok, done m2 ok, done m3 ok",
           "The last task flushes all three.");
    expect("Pending", script.state().pending, 0, "Each task refunds just what it was charged.");
}

}  // namespace
}  // namespace highwater::lessons
