package lesson18;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.group.ChannelGroup;

/** Two repairs of the broadcast, neither of which has a budget. */
final class GroupWrites {
    private GroupWrites() {}

    static void share(ChannelGroup group, ByteBufAllocator allocator, byte[] update) {
        ByteBuf bytes = allocator.directBuffer(update.length).writeBytes(update);
        group.writeAndFlush(bytes);
    }

    static void skipTheSlow(ChannelGroup group, ByteBuf bytes) {
        group.writeAndFlush(bytes, subscriber -> subscriber.isWritable());
    }
}
