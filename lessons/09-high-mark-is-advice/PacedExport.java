import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Iterator;

final class PacedExport extends ChannelInboundHandlerAdapter {
    private final Iterator<ByteBuf> rows;

    PacedExport(Iterator<ByteBuf> rows) {
        this.rows = rows;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        sendRows(ctx);
        ctx.fireChannelActive();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        if (ctx.channel().isWritable()) {
            sendRows(ctx);
        }
        ctx.fireChannelWritabilityChanged();
    }

    private void sendRows(ChannelHandlerContext ctx) {
        while (ctx.channel().isWritable() && rows.hasNext()) {
            ctx.write(rows.next());
        }
        ctx.flush();
    }
}
