package lesson12;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;

/**
 * The client of a server that answers commands in the order in which they arrive. {@code send}
 * returns a command's ticket: 1 for the first, 2 for the second. The caller then takes the reply
 * with that number. Any thread may call {@code send}, and so may the event loop. The caller hands the
 * buffer over, as it would to {@code writeAndFlush}, and does not release it.
 *
 * <ol>
 *   <li>Commands reach the socket in the order of their tickets, whichever threads send them.
 *   <li>Each command is sent once, and flushed.
 *   <li>{@code send} never waits for the event loop, for the peer or for the clock.
 * </ol>
 *
 * {@code channel.eventLoop().inEventLoop()} says whether this thread is the channel's event loop.
 * {@code channel.eventLoop().execute(task)} queues a task, even if it is. Use Java's locks, atomics
 * and concurrent queues as you like, but guard any plain field or collection that threads share. Start
 * no thread and set no timer. The tests use the constructor as it is declared here.
 */
final class Client {
    private final Channel channel;
    private int lastTicket;

    Client(Channel channel) {
        this.channel = channel;
    }

    // TODO: the lock puts the calls in order, and that is not enough.
    synchronized int send(ByteBuf command) {
        channel.writeAndFlush(command);
        return ++lastTicket;
    }
}
