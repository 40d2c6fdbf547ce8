package lesson15;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Broken: it sleeps on the event loop, the only thread that could make the other channel writable. */
final class WaitingRelay extends ChannelInboundHandlerAdapter {
    private final Channel other;

    WaitingRelay(Channel other) {
        this.other = other;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) throws InterruptedException {
        for (int waited = 0; waited < 5 && !other.isWritable(); waited++) {
            Thread.sleep(1000);
        }
        other.writeAndFlush(message);
    }
}
