package lesson10;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Queue;

/**
 * Moves orders from the outbox to the channel. All of it runs on the event loop.
 *
 * <ol>
 *   <li>Every order goes out once, and in order.
 *   <li>No order is begun while the channel is unwritable.
 *   <li>The pump never rests while there is an order to send and room for it.
 *   <li>No other order comes between a header and its body, even if a handler flushes or adds an
 *       order there.
 * </ol>
 *
 * Each buffer that you allocate must be written or released. You have the outbox, whose oldest
 * order is first, and all of Netty's API. The tests use the constructor as it is declared here.
 */
final class Pump extends ChannelInboundHandlerAdapter {
    private final Queue<Order> outbox;
    private boolean paused;

    Pump(Queue<Order> outbox) {
        this.outbox = outbox;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
        if (event instanceof OutboxFilled) {
            pump(ctx);
        }
        ctx.fireUserEventTriggered(event);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        paused = !paused;
        pump(ctx);
        ctx.fireChannelWritabilityChanged();
    }

    // TODO: this is the pump that shipped one order twice, and another never.
    private void pump(ChannelHandlerContext ctx) {
        while (!paused && !outbox.isEmpty()) {
            Order order = outbox.peek();
            ctx.write(ByteBufUtil.writeAscii(ctx.alloc(), order.header()));
            ctx.writeAndFlush(ByteBufUtil.writeAscii(ctx.alloc(), order.body()));
            outbox.poll();
        }
    }
}
