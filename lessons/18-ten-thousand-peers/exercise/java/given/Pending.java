package lesson18;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;

/** Channel has no method for its pending bytes, so this asks its outbound buffer. */
final class Pending {
    private Pending() {}

    /** Zero for a closed channel, which has no outbound buffer. */
    static long of(Channel channel) {
        ChannelOutboundBuffer buffer = channel.unsafe().outboundBuffer();
        return buffer == null ? 0 : buffer.totalPendingWriteBytes();
    }
}
