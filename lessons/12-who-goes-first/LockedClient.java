import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;

/** Broken: a command sent on the event loop overtakes those that are still in its task queue. */
final class LockedClient {
    private final Channel channel;
    private int lastTicket;

    LockedClient(Channel channel) {
        this.channel = channel;
    }

    synchronized int send(ByteBuf command) {
        channel.writeAndFlush(command);
        return ++lastTicket;
    }
}
