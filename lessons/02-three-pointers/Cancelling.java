import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;

final class Cancelling {
    private ChannelFuture previous;

    /** Call this on the channel's event loop, and flush once a batch is complete. */
    void replacePrice(Channel channel, ByteBuf price) {
        if (previous != null) {
            // False once flushed. Either way the buffer is Netty's to release, not ours.
            previous.cancel(false);
        }
        previous = channel.write(price);
    }
}
