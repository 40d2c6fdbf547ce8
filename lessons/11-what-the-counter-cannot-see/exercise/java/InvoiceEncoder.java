package lesson11;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToMessageEncoder;
import java.util.List;

final class InvoiceEncoder extends MessageToMessageEncoder<Invoice> {
    @Override
    protected void encode(ChannelHandlerContext ctx, Invoice invoice, List<Object> out) {
        out.add(invoice.encode(ctx.alloc()));
    }
}
