import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Iterator;

/** Broken: a peer that does not read makes it hold every row in memory. */
final class EagerExport extends ChannelInboundHandlerAdapter {
    private final Iterator<ByteBuf> rows;

    EagerExport(Iterator<ByteBuf> rows) {
        this.rows = rows;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        while (ctx.channel().isActive() && rows.hasNext()) {
            ctx.writeAndFlush(rows.next());
        }
        ctx.fireChannelActive();
    }
}
