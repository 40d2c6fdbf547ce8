import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Queue;

/** Broken: it takes the events to alternate, and does not expect one inside its own flush. */
final class TrustingPump extends ChannelInboundHandlerAdapter {
    private final Queue<GuardedPump.Order> outbox;
    private boolean paused;

    TrustingPump(Queue<GuardedPump.Order> outbox) {
        this.outbox = outbox;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object outboxFilled) {
        pump(ctx);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        paused = !paused;
        pump(ctx);
        ctx.fireChannelWritabilityChanged();
    }

    private void pump(ChannelHandlerContext ctx) {
        while (!paused && !outbox.isEmpty()) {
            GuardedPump.Order order = outbox.peek();
            ctx.write(ByteBufUtil.writeAscii(ctx.alloc(), order.header()));
            ctx.writeAndFlush(ByteBufUtil.writeAscii(ctx.alloc(), order.body()));
            outbox.poll();
        }
    }
}
