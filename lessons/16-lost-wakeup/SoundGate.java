import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Repaired: it looks under the lock that the signal takes, and a close signals too. */
final class SoundGate extends ChannelInboundHandlerAdapter {
    /** Never call this on an event loop. */
    synchronized boolean awaitWritable(Channel channel) throws InterruptedException {
        while (!channel.isWritable()) {
            if (!channel.isActive()) {
                return false;
            }
            channel.flush();
            wait();
        }
        return true;
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        if (ctx.channel().isWritable()) {
            signal();
        }
        ctx.fireChannelWritabilityChanged();
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
        signal();
        ctx.fireChannelInactive();
    }

    private synchronized void signal() {
        notifyAll();
    }
}
