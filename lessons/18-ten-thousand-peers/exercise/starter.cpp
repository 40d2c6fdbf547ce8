#include <algorithm>
#include <vector>

#include "lessons/18-ten-thousand-peers/exercise/broadcaster.hpp"

namespace highwater::lessons {
namespace {

// Sends each update to every subscriber. All of it runs on the one event loop that they share.
//
//  1. An update is in memory once, however many subscribers wait for it, and not at all when none
//     does. Take its buffer from allocator_.
//  2. A subscriber that is writable when an update is published is sent all of it, at once.
//  3. One that is unwritable never gets that update, and skipped() goes up by one.
//  4. After each update has been written, the pending bytes of all subscribers add up to no more
//     than budget_. To get there, close those with the most pending bytes, and no more of them
//     than you must. Close nobody for any other reason.
//  5. A subscriber may close at any moment, even in the middle of publish. From then on it counts
//     neither in subscribers() nor as skipped, and the others miss nothing.
//
// You have:
//
//     allocator_.heap_buffer(size)    allocator_.direct_buffer(size)    buffer->duplicate()
//     std::vector<Ref<Channel>> all = group_.channels();    // A copy of the group's members.
//     for (const Ref<Channel>& subscriber : all) { ... }
//     subscriber->is_writable()    ->is_active()    ->pending_bytes()
//     subscriber->write_and_flush(buffer)    ->close()
//
// This sorts by a key, with the least first:
//
//     std::ranges::sort(all, {}, [](const Ref<Channel>& one) { return one->pending_bytes(); });
class Scoreboard final : public Broadcaster {
public:
    Scoreboard(EventExecutor& loop, ByteBufAllocator allocator, ByteCount budget)
        : group_(loop), allocator_(std::move(allocator)), budget_(budget) {}

    void subscribe(Channel& subscriber) override { group_.add(subscriber); }

    // TODO: this is the broadcast that ran out of memory.
    void publish(std::string_view update) override {
        const Ref<ByteBuf> bytes = allocator_.heap_buffer(std::ssize(update));
        bytes->write_string(update);
        group_.write_and_flush(bytes);
    }

    [[nodiscard]] std::size_t subscribers() const override { return group_.size(); }
    [[nodiscard]] std::int64_t skipped() const override { return skipped_; }

private:
    ChannelGroup group_;
    ByteBufAllocator allocator_;
    [[maybe_unused]] ByteCount budget_;
    std::int64_t skipped_ = 0;
};

}  // namespace

std::unique_ptr<Broadcaster> make_broadcaster(EventExecutor& loop,
                                              const ByteBufAllocator& allocator, ByteCount budget) {
    return std::make_unique<Scoreboard>(loop, allocator, budget);
}

}  // namespace highwater::lessons
