package lesson18;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.List;

/** Three ways to write one buffer to many channels, of which only the last is right. Each takes over the buffer. */
final class BroadcastLoops {
    private BroadcastLoops() {}

    static void writeItself(ByteBuf bytes, List<Channel> subscribers) {
        for (Channel subscriber : subscribers) {
            subscriber.writeAndFlush(bytes);
        }
    }

    static void writeRetained(ByteBuf bytes, List<Channel> subscribers) {
        for (Channel subscriber : subscribers) {
            subscriber.writeAndFlush(bytes.retain());
        }
        bytes.release();
    }

    static void writeDuplicates(ByteBuf bytes, List<Channel> subscribers) {
        for (Channel subscriber : subscribers) {
            subscriber.writeAndFlush(bytes.retainedDuplicate());
        }
        bytes.release();
    }
}
