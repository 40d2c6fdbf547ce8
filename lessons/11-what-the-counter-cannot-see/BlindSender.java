import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Iterator;

/** Broken on an executor of its own: it obeys a count that cannot see its invoices. */
final class BlindSender extends ChannelInboundHandlerAdapter {
    private final Iterator<Invoice> invoices;

    BlindSender(Iterator<Invoice> invoices) {
        this.invoices = invoices;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        sendInvoices(ctx);
        ctx.fireChannelActive();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        sendInvoices(ctx);
        ctx.fireChannelWritabilityChanged();
    }

    private void sendInvoices(ChannelHandlerContext ctx) {
        while (ctx.channel().isWritable() && invoices.hasNext()) {
            ctx.writeAndFlush(invoices.next());
        }
    }
}
