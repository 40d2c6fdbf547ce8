package lesson16;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.List;

/** Holds one worker thread back while its channel is unwritable. It is in that channel's pipeline. */
final class Gate extends ChannelInboundHandlerAdapter {
    // The channel drains when the worker has found it unwritable and has flushed, but is not yet waiting.
    static List<Cue> losingSchedule() {
        return List.of(new Cue("worker", "takes the lock"), new Cue("loop"), new Cue("peer"), new Cue("loop"));
    }

    // A signal needs the lock, so it comes either before isWritable() is called or after wait() has begun.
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
