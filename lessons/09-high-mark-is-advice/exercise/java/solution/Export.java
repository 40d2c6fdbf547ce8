package lesson09;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

final class Export extends ChannelInboundHandlerAdapter {
    private final Rows rows;

    Export(Rows rows) {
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
        ctx.flush();  // Unflushed rows never drain, so no event would ever come.
    }
}
