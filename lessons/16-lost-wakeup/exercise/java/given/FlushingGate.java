package lesson16;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** The chapter's second attempt, which flushes before it waits. Your cues are to make it hang. */
final class FlushingGate extends ChannelInboundHandlerAdapter {
    boolean awaitWritable(Channel channel) throws InterruptedException {
        while (!channel.isWritable()) {
            channel.flush();
            synchronized (this) {
                wait();
            }
        }
        return true;
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        if (ctx.channel().isWritable()) {
            synchronized (this) {
                notifyAll();
            }
        }
        ctx.fireChannelWritabilityChanged();
    }
}
