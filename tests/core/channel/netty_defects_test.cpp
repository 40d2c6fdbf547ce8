// Where Netty hangs, leaks or loses a promise, the port has to come through.

#include <gtest/gtest.h>

#include "support/rig.hpp"

namespace highwater::test {
namespace {

struct OnceWritable final : ChannelHandler {
    explicit OnceWritable(std::function<void()> work) : action(std::move(work)) {}
    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (context.channel().is_writable() && action) {
            std::exchange(action, nullptr)();
        }
    }
    std::function<void()> action;
};

class NettyDefect : public testing::TestWithParam<const Release*>, public Rig {
protected:
    NettyDefect() : Rig({.channel = {.water_marks = {500, 1000}}}, *GetParam()) {}

    void write_and_watch(std::string_view thread, const std::string& text) {
        const Promise promise = channel.new_promise();
        promise.add_listener([this, name = text.substr(0, 1)](const Promise& done) {
            completions.push_back(name + " " + outcome(done));
        });
        promises.push_back(promise);
        sim.on(thread, [&] { channel.write(sim.buffer(text), promise); });
    }

    /// A cancelled entry's refund makes the channel writable in the middle of add_flush.
    void flush_with_reaction(const std::function<void()>& reaction) {
        on_loop([&] {
            channel.pipeline().add_first("react", std::make_shared<OnceWritable>(reaction));
        });
        write_and_watch("loop", "a");
        write_and_watch("loop", std::string(2000, 'b'));
        write_and_watch("loop", "c");
        on_loop([&] { promises[1].cancel(); });
        flush();
        sim.run();
        EXPECT_EQ(sim.live().buffers, 0);
    }

    std::vector<Promise> promises;
    Log completions;
};

TEST_P(NettyDefect, FlushInsideFlushSendsEachEntryOnce) {
    flush_with_reaction([&] { channel.flush(); });
    EXPECT_EQ(completions, (Log{"b cancelled", "a ok", "c ok"}));
    EXPECT_EQ(socket.accepted_bytes(), "ac");
    EXPECT_EQ(channel.pending_bytes(), 0);
}

TEST_P(NettyDefect, CloseInsideFlushFailsTheLaterEntries) {
    flush_with_reaction([&] { channel.close(); });
    EXPECT_EQ(completions, (Log{"b cancelled", "a closed", "c closed"}));
    EXPECT_EQ(log, Log{"inactive"});
}

TEST_P(NettyDefect, ShutdownInsideFlushFailsTheLaterEntries) {
    flush_with_reaction([&] { channel.shutdown_output(); });
    const std::string cause = GetParam()->shutdown_detaches_buffer ? "shutdown" : "closed";
    EXPECT_EQ(completions, (Log{"b cancelled", "a " + cause, "c " + cause}));
}

TEST_P(NettyDefect, FullQueueRejectsTheWriteAndNotItsEvents) {
    sim.loop().set_queue_bound(1);
    write_and_watch("app", "a");
    write_and_watch("app", std::string(2000, 'b'));
    sim.run();
    flush();
    EXPECT_EQ(completions, (Log{"b rejected", "a ok"}));
    EXPECT_EQ(sim.live().buffers, 0);
    EXPECT_EQ(channel.pending_bytes(), GetParam()->refunds_rejected_task ? 0 : 2000);
    EXPECT_EQ(
        log, (GetParam()->refunds_rejected_task ? Log{"writable", "writable"} : Log{"unwritable"}));
}

INSTANTIATE_TEST_SUITE_P(Release, NettyDefect, testing::ValuesIn(all_releases),
                         [](const auto& param) { return std::to_string(param.index); });

}  // namespace
}  // namespace highwater::test
