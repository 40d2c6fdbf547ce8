#include "highwater/handler/write_timeout_handler.hpp"
#include "lessons/14-failing-and-closing/exercise/download.hpp"

namespace highwater::lessons {
namespace {

// Sends a statement to the client that has just connected. All of it runs on the event loop.
//
//  1. A peer that keeps taking bytes gets them all, however long that takes, even within one part.
//  2. Once it has taken none for 30 seconds (`patience`), it is closed, at most 2 seconds late.
//  3. If a part fails, no later part is sent.
//  4. However it ends, the channel is closed, no timer keeps repeating, and report_ is called once:
//     with null for success, and otherwise with the first cause.
//  5. Each part is released once, as soon as Netty has done with it.
//
// You have:
//
//     parts_, a std::vector: size(), parts_[index], and clear(), which releases what is left in it
//     promise.add_listener([this, &context](const Promise& done) { ... });
//     done.is_success()    done.cause(), which is null for a success
//     promise.add_progress_listener([this, &context](ByteCount sent, ByteCount total) { ... });
//         is called whenever the kernel takes some of that write, so add it before the flush
//     Timer timer = context.executor().schedule(patience, [this, &context] { ... });
//     context.executor().cancel(timer);    harmless if the timer has run, or was never set
//     make_error(ErrorKind::timeout, "some words"), which makes a Cause
//
// Here the handler outlives all its listeners and timers.
class Download final : public ChannelHandler {
public:
    Download(Parts parts, Report report) : parts_(std::move(parts)), report_(std::move(report)) {}

    // TODO: this is the download that cuts off slow clients, and calls a broken file a success.
    void channel_active(ChannelHandlerContext& context) override {
        const auto timeout = std::make_shared<WriteTimeoutHandler>(patience);
        context.channel().pipeline().add_first("timeout", timeout);
        Promise last;
        for (Ref<Message>& part : parts_) {
            last = context.write(std::move(part));
        }
        last.add_listener([this, &context](const Promise& done) {
            context.close();
            report_(done.cause());
        });
        context.flush();
    }

private:
    Parts parts_;
    Report report_;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_download(Parts parts, Report report) {
    return std::make_shared<Download>(std::move(parts), std::move(report));
}

}  // namespace highwater::lessons
