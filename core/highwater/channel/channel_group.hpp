// Before step 1: one message sets out on a journey for each of many channels.

#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "highwater/channel/channel.hpp"

namespace highwater {

/// Netty: ChannelGroupFuture. What became of one operation on each channel.
struct ChannelGroupFuture {
    struct Outcome {
        Ref<Channel> channel;
        Promise promise;
    };

    /// Done when the slowest channel is. If any has failed, it fails with the first such cause.
    Promise all;
    std::vector<Outcome> each;
};

/// Netty: DefaultChannelGroup. A set of open channels, which any thread may use. A channel leaves
/// it on closing.
///
/// A broadcast asks no channel whether it is writable, and its bytes stay in memory until the
/// slowest has sent them. Pass a matcher that asks, or one stalled peer keeps every message alive.
class ChannelGroup {
public:
    /// Chooses among the channels, on the caller's thread. An empty one chooses all.
    using Matcher = std::function<bool(Channel&)>;

    /// The listeners of its futures run on `executor`.
    explicit ChannelGroup(EventExecutor& executor);
    ChannelGroup(const ChannelGroup&) = delete;
    ChannelGroup& operator=(const ChannelGroup&) = delete;

    /// Each returns false if it changed nothing.
    bool add(Channel& channel);
    bool remove(const Channel& channel);

    [[nodiscard]] std::size_t size() const;
    /// Oldest first, which is also the order of each operation.
    [[nodiscard]] std::vector<Ref<Channel>> channels(const Matcher& matcher = {}) const;

    /// Each channel gets a duplicate of a buffer or a file region, or else the message itself.
    ChannelGroupFuture write(const Ref<Message>& message, const Matcher& matcher = {}) const;
    ChannelGroupFuture write_and_flush(const Ref<Message>& message,
                                       const Matcher& matcher = {}) const;
    void flush(const Matcher& matcher = {}) const;
    ChannelGroupFuture close(const Matcher& matcher = {}) const;

private:
    struct Members;

    ChannelGroupFuture on_each(const Matcher& matcher,
                               const std::function<Promise(Channel&)>& operation) const;

    EventExecutor& executor_;
    std::shared_ptr<Members> members_;  // The channels' close listeners may outlive the group.
};

}  // namespace highwater
