import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;

/** Repaired: every command goes through the task queue, which it joins in ticket order. */
final class QueueingClient {
    private final Channel channel;
    private int lastTicket;

    QueueingClient(Channel channel) {
        this.channel = channel;
    }

    synchronized int send(ByteBuf command) {
        if (channel.eventLoop().inEventLoop()) {
            channel.eventLoop().execute(() -> channel.writeAndFlush(command));
        } else {
            channel.writeAndFlush(command);
        }
        return ++lastTicket;
    }
}
