#include "lessons/13-price-of-a-flush/exercise/batcher.hpp"

namespace highwater::lessons {
namespace {

// Passes on one flush for many. All of it runs on the event loop.
//
//  1. A burst costs at most one system call for every 8 ticks, rounded up, even while the channel
//     is unwritable.
//  2. Once the loop has nothing else to do, every tick has gone: none waits for the clock, or for
//     a later tick.
//  3. On a busy loop, where each task takes 50 microseconds, no tick is held for over 1 ms.
//  4. A tick that was flushed just before a close is still sent.
//
// You have:
//
//     context.flush()                                          passes a flush on
//     context.executor().execute([this, &context] { ... });    queues a task, behind all others
//
// and any method of ChannelHandler to override, such as:
//
//     void close(ChannelHandlerContext& context, const Promise& promise) override
//
// which is passed on with context.close(promise). Here the handler outlives all its tasks.
class Batcher final : public ChannelHandler {
public:
    // TODO: this is the batcher that left prices stale.
    void flush(ChannelHandlerContext& context) override {
        if (++held_ == 8) {
            held_ = 0;
            context.flush();
        }
    }

private:
    int held_ = 0;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_batcher() { return std::make_shared<Batcher>(); }

}  // namespace highwater::lessons
