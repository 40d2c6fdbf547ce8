#include <algorithm>
#include <vector>

#include "lessons/18-ten-thousand-peers/exercise/broadcaster.hpp"

namespace highwater::lessons {
namespace {

class Scoreboard final : public Broadcaster {
public:
    Scoreboard(EventExecutor& loop, ByteBufAllocator allocator, ByteCount budget)
        : group_(loop), allocator_(std::move(allocator)), budget_(budget) {}

    void subscribe(Channel& subscriber) override { group_.add(subscriber); }

    // A write can close any channel of the copied list, and a closed channel is unwritable too.
    void publish(std::string_view update) override {
        const Ref<ByteBuf> bytes = allocator_.direct_buffer(std::ssize(update));
        bytes->write_string(update);
        for (const Ref<Channel>& subscriber : group_.channels()) {
            if (subscriber->is_writable()) {
                subscriber->write_and_flush(bytes->duplicate());
            } else if (subscriber->is_active()) {
                ++skipped_;
            }
        }
        keep_to_budget();
    }

    [[nodiscard]] std::size_t subscribers() const override { return group_.size(); }
    [[nodiscard]] std::int64_t skipped() const override { return skipped_; }

private:
    // The budget goes to those who need the least of it. Whoever no longer fits is closed.
    void keep_to_budget() {
        std::vector<Ref<Channel>> all = group_.channels();
        std::ranges::sort(all, {}, [](const Ref<Channel>& one) { return one->pending_bytes(); });
        ByteCount sum = 0;
        for (const Ref<Channel>& subscriber : all) {
            sum += subscriber->pending_bytes();
            if (sum > budget_) {
                subscriber->close();
            }
        }
    }

    ChannelGroup group_;
    ByteBufAllocator allocator_;
    ByteCount budget_;
    std::int64_t skipped_ = 0;
};

}  // namespace

std::unique_ptr<Broadcaster> make_broadcaster(EventExecutor& loop,
                                              const ByteBufAllocator& allocator, ByteCount budget) {
    return std::make_unique<Scoreboard>(loop, allocator, budget);
}

}  // namespace highwater::lessons
