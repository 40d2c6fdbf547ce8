import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Queue;

final class GuardedPump extends ChannelInboundHandlerAdapter {
    record Order(String header, String body) {}

    private final Queue<Order> outbox;
    private boolean pumping;

    GuardedPump(Queue<Order> outbox) {
        this.outbox = outbox;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext ctx, Object outboxFilled) {
        pump(ctx);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        pump(ctx);
        ctx.fireChannelWritabilityChanged();
    }

    private void pump(ChannelHandlerContext ctx) {
        if (pumping) {
            return;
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
