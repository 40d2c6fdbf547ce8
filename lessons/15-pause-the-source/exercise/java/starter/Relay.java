package lesson15;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Writes what its own channel reads to the other channel of a proxy. Each of the two channels has a Relay, and both are
 * on the same event loop. Both are connected by the time that either relay gets {@code channelActive}.
 *
 * <ol>
 *   <li>No more than the high mark and a read or two waits for a peer, however long it is silent.
 *   <li>Every byte is passed on, once and in order, and as soon as there is room.
 *   <li>Other connections on the loop keep moving.
 *   <li>When one channel closes, the other sends all that it was given, and then closes.
 * </ol>
 *
 * As always in Netty, each buffer that {@code channelRead} gets must be either written or released, once.
 *
 * <p>You have all of Netty's API, on both {@code other} and {@code ctx.channel()}. {@code config().setAutoRead(false)}
 * stops a channel's reading, and {@code Unpooled.EMPTY_BUFFER} is a message with no bytes. The tests use the constructor
 * as it is declared here.
 */
final class Relay extends ChannelInboundHandlerAdapter {
    private final Channel other;

    Relay(Channel other) {
        this.other = other;
    }

    // TODO: this is the proxy that ran out of memory.
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        other.writeAndFlush(message);
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
        other.close();
        ctx.fireChannelInactive();
    }
}
