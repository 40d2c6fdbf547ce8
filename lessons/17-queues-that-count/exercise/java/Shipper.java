package lesson17;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Lesson 9's repaired producer: it asks before each write, and goes on at the writability event. */
final class Shipper extends ChannelInboundHandlerAdapter {
    static final int BATCH_SIZE = 1000;

    Consumer<String> beforeWrite = batch -> {};
    int written;
    private final int batches;

    Shipper(int batches) {
        this.batches = batches;
    }

    static String padded(String start, int size) {
        return start + ".".repeat(size - start.length());
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        ship(ctx);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        ship(ctx);
    }

    private void ship(ChannelHandlerContext ctx) {
        while (ctx.channel().isWritable() && written < batches) {
            String batch = padded("batch " + written++, BATCH_SIZE);
            beforeWrite.accept(batch);
            ctx.writeAndFlush(ctx.alloc().buffer(BATCH_SIZE).writeBytes(batch.getBytes(StandardCharsets.ISO_8859_1)));
        }
    }
}
