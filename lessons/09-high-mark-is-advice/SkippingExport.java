package lesson09;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** A false repair: it bounds memory by losing rows. */
final class SkippingExport extends ChannelInboundHandlerAdapter {
    private final Rows rows;

    SkippingExport(Rows rows) {
        this.rows = rows;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        while (rows.hasNext()) {
            ByteBuf row = rows.next();
            if (ctx.channel().isWritable()) {
                ctx.writeAndFlush(row);
            } else {
                row.release();
            }
        }
        ctx.fireChannelActive();
    }
}
