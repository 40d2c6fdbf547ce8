package lesson11;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

final class InvoiceSender extends ChannelInboundHandlerAdapter {
    private final Invoices invoices;
    private long inFlight;

    InvoiceSender(Invoices invoices) {
        this.invoices = invoices;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        sendInvoices(ctx);
        ctx.fireChannelActive();
    }

    private void sendInvoices(ChannelHandlerContext ctx) {
        while (inFlight < Invoices.BUDGET && ctx.channel().isActive() && invoices.hasNext()) {
            Invoice invoice = invoices.next();
            int size = invoice.size();
            inFlight += size;
            ctx.writeAndFlush(invoice).addListener(done -> {
                inFlight -= size;  // Sent or failed, it has left memory.
                sendInvoices(ctx);
            });
        }
    }
}
