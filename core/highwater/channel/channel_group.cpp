// A broadcast is step 1 of the journey once for each channel, all on the caller's thread.

#include "highwater/channel/channel_group.hpp"

#include <cstdint>
#include <map>
#include <mutex>
#include <set>

#include "highwater/loop/promise_combiner.hpp"

namespace highwater {
namespace {

// Netty: DefaultChannelGroup.safeDuplicate. The bytes are shared, and the position is not. Netty
// shares a file region's, so that only one peer gets the file.
Ref<Message> duplicate_of(const Ref<Message>& message) {
    if (ByteBuf* buffer = as_buffer(message.get())) {
        return buffer->duplicate();
    }
    if (FileRegion* region = as_file(message.get())) {
        return region->duplicate();
    }
    return message;
}

}  // namespace

struct ChannelGroup::Members {
    using Id = std::uint64_t;

    /// False if it is no member.
    bool remove(Id id, bool is_closed) {
        std::unique_lock lock(mutex);
        if (is_closed) {
            watched.erase(id);
        }
        const auto member = channels.extract(id);
        lock.unlock();  // This may be the channel's last reference.
        return !member.empty();
    }

    std::mutex mutex;  // Guards all below.
    std::map<Id, Ref<Channel>> channels;
    /// A listener cannot be taken back, so a channel that leaves and joins again keeps its first.
    std::set<Id> watched;
};

ChannelGroup::ChannelGroup(EventExecutor& executor)
    : executor_(executor), members_(std::make_shared<Members>()) {}

// Netty: DefaultChannelGroup.add. The listener comes last, as it runs at once for a closed channel.
bool ChannelGroup::add(Channel& channel) {
    std::unique_lock lock(members_->mutex);
    const bool has_joined = members_->channels.try_emplace(channel.id(), channel).second;
    const bool needs_listener = members_->watched.insert(channel.id()).second;
    lock.unlock();
    if (needs_listener) {
        channel.close_future().add_listener(
            [group = std::weak_ptr(members_), id = channel.id()](const Promise& /*done*/) {
                if (const auto members = group.lock()) {
                    members->remove(id, /*is_closed=*/true);
                }
            });
    }
    return has_joined;
}

bool ChannelGroup::remove(const Channel& channel) {
    return members_->remove(channel.id(), /*is_closed=*/false);
}

std::size_t ChannelGroup::size() const {
    const std::scoped_lock lock(members_->mutex);
    return members_->channels.size();
}

// A copy, so that no handler or matcher runs under the lock. Netty walks a concurrent map.
std::vector<Ref<Channel>> ChannelGroup::channels(const Matcher& matcher) const {
    std::vector<Ref<Channel>> chosen;
    std::unique_lock lock(members_->mutex);
    chosen.reserve(members_->channels.size());
    for (const auto& [id, channel] : members_->channels) {
        chosen.push_back(channel);
    }
    lock.unlock();
    std::erase_if(chosen, [&](const Ref<Channel>& one) { return matcher && !matcher(*one); });
    return chosen;
}

// Netty: DefaultChannelGroup.write. Each channel counts the whole message, though it exists once.
ChannelGroupFuture ChannelGroup::write(const Ref<Message>& message, const Matcher& matcher) const {
    return on_each(matcher, [&](Channel& channel) { return channel.write(duplicate_of(message)); });
}

ChannelGroupFuture ChannelGroup::write_and_flush(const Ref<Message>& message,
                                                 const Matcher& matcher) const {
    return on_each(
        matcher, [&](Channel& channel) { return channel.write_and_flush(duplicate_of(message)); });
}

void ChannelGroup::flush(const Matcher& matcher) const {
    for (const Ref<Channel>& channel : channels(matcher)) {
        channel->flush();
    }
}

ChannelGroupFuture ChannelGroup::close(const Matcher& matcher) const {
    return on_each(matcher, std::mem_fn(&Channel::close));
}

// Netty: DefaultChannelGroupFuture. One channel's failure stops none of the others.
ChannelGroupFuture ChannelGroup::on_each(const Matcher& matcher,
                                         const std::function<Promise(Channel&)>& operation) const {
    ChannelGroupFuture future{Promise(executor_), {}};
    for (const Ref<Channel>& channel : channels(matcher)) {
        future.each.push_back({channel, operation(*channel)});
    }
    PromiseCombiner combiner;
    for (const ChannelGroupFuture::Outcome& outcome : future.each) {
        combiner.add(outcome.promise);
    }
    combiner.finish(future.all);
    return future;
}

}  // namespace highwater
