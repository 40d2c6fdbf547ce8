import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Iterator;

final class CountingSender extends ChannelInboundHandlerAdapter {
    private static final long BUDGET = 20_000;

    private final Iterator<Invoice> invoices;
    private long inFlight;

    CountingSender(Iterator<Invoice> invoices) {
        this.invoices = invoices;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        sendInvoices(ctx);
        ctx.fireChannelActive();
    }

    private void sendInvoices(ChannelHandlerContext ctx) {
        while (inFlight < BUDGET && ctx.channel().isActive() && invoices.hasNext()) {
            Invoice invoice = invoices.next();
            int size = invoice.size();
            inFlight += size;
            ctx.writeAndFlush(invoice).addListener(done -> {
                inFlight -= size;
                sendInvoices(ctx);
            });
        }
    }
}
