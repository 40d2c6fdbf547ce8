#include "lessons/13-price-of-a-flush/exercise/batcher.hpp"

namespace highwater::lessons {
namespace {

class Batcher final : public ChannelHandler {
public:
    void flush(ChannelHandlerContext& context) override {
        if (++held_ == most_held) {
            flush_held(context);
        } else if (!task_is_queued_) {
            task_is_queued_ = true;
            context.executor().execute([this, &context] {
                task_is_queued_ = false;
                flush_held(context);
            });
        }
    }

    void close(ChannelHandlerContext& context, const Promise& promise) override {
        flush_held(context);
        context.close(promise);
    }

private:
    static constexpr int most_held = 16;

    void flush_held(ChannelHandlerContext& context) {
        if (held_ > 0) {
            held_ = 0;  // First, because a listener may flush again from inside this flush.
            context.flush();
        }
    }

    int held_ = 0;
    bool task_is_queued_ = false;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_batcher() { return std::make_shared<Batcher>(); }

}  // namespace highwater::lessons
