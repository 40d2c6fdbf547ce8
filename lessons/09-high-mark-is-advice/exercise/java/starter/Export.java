package lesson09;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Sends a table to the client that has just connected. All of it runs on the event loop.
 *
 * <ol>
 *   <li>However long the peer is silent, no more than the high mark plus two rows is in memory.
 *   <li>Every row goes out, once and in order.
 *   <li>When the peer reads again, the export goes on at once, and not when a timer says so.
 *   <li>Once the connection is lost, no more rows are fetched.
 * </ol>
 *
 * You have {@code rows.hasNext()}, {@code rows.next()} and all of Netty's API. The tests use the
 * constructor as it is declared here.
 */
final class Export extends ChannelInboundHandlerAdapter {
    private final Rows rows;

    Export(Rows rows) {
        this.rows = rows;
    }

    // TODO: this is the export that ran out of memory.
    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        while (ctx.channel().isActive() && rows.hasNext()) {
            ctx.writeAndFlush(rows.next());
        }
        ctx.fireChannelActive();
    }
}
