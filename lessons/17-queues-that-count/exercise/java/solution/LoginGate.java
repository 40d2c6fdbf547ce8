package lesson17;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.PendingWriteQueue;
import io.netty.util.ReferenceCountUtil;
import java.nio.channels.ClosedChannelException;

final class LoginGate extends ChannelDuplexHandler {
    private PendingWriteQueue held;
    private boolean isOpen;

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
        held = new PendingWriteQueue(ctx);
    }

    // A close ends by removing every handler, so this serves for a close too.
    @Override
    public void handlerRemoved(ChannelHandlerContext ctx) {
        held.removeAndFailAll(new ClosedChannelException());
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        ctx.writeAndFlush(Login.request(ctx));
        ctx.fireChannelActive();
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        if (isOpen) {
            ctx.write(message, promise);
        } else {
            held.add(message, promise);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        if (isOpen) {
            ctx.fireChannelRead(message);
            return;
        }
        boolean isWelcome = Login.isWelcome(message);
        ReferenceCountUtil.release(message);
        if (isWelcome) {
            open(ctx);
        } else {
            ctx.close();
        }
    }

    private void open(ChannelHandlerContext ctx) {
        held.removeAndWriteAll();  // A write that is made meanwhile joins the queue.
        isOpen = true;
        ctx.flush();  // A write that is made from here on passes.
    }
}
