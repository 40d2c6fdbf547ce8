#pragma once

#include <memory>
#include <utility>

#include "lessons/18-ten-thousand-peers/exercise/broadcaster.hpp"

namespace highwater::lessons {

/// What the chapter's two attempts at a repair have in common. Neither has a budget.
class HalfRepaired : public Broadcaster {
public:
    template <typename Attempt>
    static std::unique_ptr<Broadcaster> make(EventExecutor& loop, const ByteBufAllocator& allocator,
                                             ByteCount /*budget*/) {
        return std::make_unique<Attempt>(loop, allocator);
    }

    HalfRepaired(EventExecutor& loop, ByteBufAllocator allocator)
        : group_(loop), allocator_(std::move(allocator)) {}

    void subscribe(Channel& subscriber) override { group_.add(subscriber); }
    [[nodiscard]] std::size_t subscribers() const override { return group_.size(); }
    [[nodiscard]] std::int64_t skipped() const override { return skipped_; }

protected:
    ChannelGroup group_;
    ByteBufAllocator allocator_;
    std::int64_t skipped_ = 0;
};

}  // namespace highwater::lessons
