#include "lessons/14-failing-and-closing/exercise/download.hpp"

namespace highwater::lessons {
namespace {

class Download final : public ChannelHandler {
public:
    Download(Parts parts, Report report) : parts_(std::move(parts)), report_(std::move(report)) {}

    void channel_active(ChannelHandlerContext& context) override {
        restart_timer(context);
        for (Ref<Message>& part : parts_) {
            const Promise promise = context.write(std::move(part));
            promise.add_progress_listener(
                [this, &context](ByteCount, ByteCount) { restart_timer(context); });
            promise.add_listener([this, &context](const Promise& done) {
                if (!done.is_success() || ++parts_sent_ == parts_.size()) {
                    finish(context, done.cause());
                }
            });
        }
        context.flush();
    }

private:
    void restart_timer(ChannelHandlerContext& context) {
        context.executor().cancel(timer_);
        timer_ = context.executor().schedule(patience, [this, &context] {
            finish(context, make_error(ErrorKind::timeout, "the peer has stopped reading"));
        });
    }

    void finish(ChannelHandlerContext& context, const Cause& cause) {
        if (finished_) {
            return;
        }
        finished_ = true;  // Before the close, which fails the other writes and so comes here.
        context.executor().cancel(timer_);
        context.close();
        report_(cause);
    }

    Parts parts_;
    Report report_;
    std::size_t parts_sent_ = 0;
    Timer timer_;
    bool finished_ = false;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_download(Parts parts, Report report) {
    return std::make_shared<Download>(std::move(parts), std::move(report));
}

}  // namespace highwater::lessons
