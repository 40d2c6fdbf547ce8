import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Broken: the signal can come between the look and the wait, and a close sends none. */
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
    public synchronized void channelWritabilityChanged(ChannelHandlerContext ctx) {
        if (ctx.channel().isWritable()) {
            notifyAll();
        }
    }
}
