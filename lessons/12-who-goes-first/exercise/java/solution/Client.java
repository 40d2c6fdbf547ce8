package lesson12;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;

/** The client of a server that answers commands in the order in which they arrive. */
final class Client {
    private final Channel channel;
    private int lastTicket;

    Client(Channel channel) {
        this.channel = channel;
    }

    // Every command joins the loop's task queue under the lock, so that queue is in ticket order.
    synchronized int send(ByteBuf command) {
        if (channel.eventLoop().inEventLoop()) {
            channel.eventLoop().execute(() -> channel.writeAndFlush(command));
        } else {
            channel.writeAndFlush(command);
        }
        return ++lastTicket;
    }
}
