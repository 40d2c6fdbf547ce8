package lesson10;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Queue;

final class Pump extends ChannelInboundHandlerAdapter {
    private final Queue<Order> outbox;
    private boolean pumping;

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
        pump(ctx);
        ctx.fireChannelWritabilityChanged();
    }

    private void pump(ChannelHandlerContext ctx) {
        if (pumping) {
            return;  // The loop below is running, and will ask the channel again.
        }
        pumping = true;
        try {
            while (ctx.channel().isWritable() && !outbox.isEmpty()) {
                Order order = outbox.poll();
                ctx.write(ByteBufUtil.writeAscii(ctx.alloc(), order.header()));
                ctx.writeAndFlush(ByteBufUtil.writeAscii(ctx.alloc(), order.body()));
            }
        } finally {
            pumping = false;
        }
    }
}
