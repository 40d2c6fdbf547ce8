import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Broken: it reads as fast as one peer sends, however slowly the other reads. */
final class GreedyRelay extends ChannelInboundHandlerAdapter {
    private final Channel other;

    GreedyRelay(Channel other) {
        this.other = other;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        other.writeAndFlush(message);
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
        other.close();
        ctx.fireChannelInactive();
    }
}
