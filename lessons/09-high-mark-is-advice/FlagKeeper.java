package lesson09;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** A false repair: only the event loop updates the flag, so it is stale while the loop is busy. */
final class FlagKeeper extends ChannelInboundHandlerAdapter {
    private volatile boolean mayWrite = true;

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        mayWrite = ctx.channel().isWritable();
        ctx.fireChannelWritabilityChanged();
    }

    /** Runs on the worker. */
    void export(Rows rows, Channel channel) {
        while (mayWrite && rows.hasNext()) {
            channel.writeAndFlush(rows.next());
        }
    }
}
