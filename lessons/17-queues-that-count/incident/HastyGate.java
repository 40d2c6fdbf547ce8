package lesson17;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.PendingWriteQueue;
import io.netty.util.ReferenceCountUtil;

/** hasty_gate.hpp, for real Netty. */
final class HastyGate extends ChannelDuplexHandler {
    PendingWriteQueue held;
    private boolean isOpen;

    @Override
    public void handlerAdded(ChannelHandlerContext ctx) {
        held = new PendingWriteQueue(ctx);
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
    public void channelRead(ChannelHandlerContext ctx, Object welcome) {
        ReferenceCountUtil.release(welcome);
        isOpen = true;
        held.removeAndWriteAll();
    }
}
