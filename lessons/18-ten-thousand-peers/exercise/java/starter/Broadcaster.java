package lesson18;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;

/**
 * Sends each update to every subscriber. All of it runs on the one event loop that they share.
 *
 * <ol>
 *   <li>An update is in memory once, however many subscribers wait for it, and not at all when none
 *       does. Take its buffer from {@code allocator}.
 *   <li>A subscriber that is writable when an update is published is sent all of it, at once.
 *   <li>One that is unwritable never gets that update, and {@code skipped()} goes up by one.
 *   <li>After each update has been written, the pending bytes of all subscribers add up to no more
 *       than {@code budget}. To get there, close those with the most pending bytes, and no more of
 *       them than you must. Close nobody for any other reason.
 *   <li>A subscriber may close at any moment, even in the middle of {@code publish}. From then on it
 *       counts neither in {@code subscribers()} nor as skipped, and the others miss nothing.
 * </ol>
 *
 * You have {@code Pending.of(channel)} and all of Netty's API. A ChannelGroup is a {@code Set<Channel>}.
 * The tests use the constructor and the four methods as they are declared here.
 */
final class Broadcaster {
    private final ChannelGroup group;
    private final ByteBufAllocator allocator;
    private final long budget;
    private long skipped;

    Broadcaster(EventLoop loop, ByteBufAllocator allocator, long budget) {
        this.group = new DefaultChannelGroup(loop);
        this.allocator = allocator;
        this.budget = budget;
    }

    void subscribe(Channel subscriber) {
        group.add(subscriber);
    }

    // TODO: this is the broadcast that ran out of memory.
    void publish(byte[] update) {
        ByteBuf bytes = Unpooled.wrappedBuffer(update);
        group.writeAndFlush(bytes);
    }

    int subscribers() {
        return group.size();
    }

    long skipped() {
        return skipped;
    }
}
