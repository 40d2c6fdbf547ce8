package lesson11;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Sends a client its invoices. It is in the pipeline with an executor of its own, the worker. All
 * of it must run there, as the listeners of the futures that {@code ctx} gives you do. You need no
 * lock.
 *
 * <ol>
 *   <li>Wherever invoices get stuck, no more than {@link Invoices#BUDGET} plus one invoice is in memory.
 *   <li>Every invoice is written, once and in order, and as soon as the budget has room.
 *   <li>The budget is in bytes: small invoices do not wait for each other.
 *   <li>After a write fails, go on with the next invoice. But once the connection is lost, fetch no more.
 * </ol>
 *
 * You have {@code invoices.hasNext()}, {@code invoices.next()}, {@code invoice.size()} and all of
 * Netty's API. The tests use the constructor as it is declared here.
 */
final class InvoiceSender extends ChannelInboundHandlerAdapter {
    private final Invoices invoices;

    InvoiceSender(Invoices invoices) {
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

    // TODO: this is the sender that ran out of memory.
    private void sendInvoices(ChannelHandlerContext ctx) {
        while (ctx.channel().isWritable() && invoices.hasNext()) {
            ctx.writeAndFlush(invoices.next());
        }
    }
}
