import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.util.function.LongConsumer;

/** Reports how many bytes the kernel has taken so far. It is not for writes with a void promise. */
final class ByteMeter extends ChannelOutboundHandlerAdapter {
    private final LongConsumer report;

    ByteMeter(LongConsumer report) {
        this.report = report;
    }

    private long total;

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        ByteBuf buffer = asBuffer(message);
        if (buffer != null) {
            long size = buffer.readableBytes();
            promise.addListener(done -> {
                if (done.isSuccess()) {
                    total += size;
                    report.accept(total);
                }
            });
        }
        context.write(message, promise);
    }

    private static ByteBuf asBuffer(Object message) {
        return message instanceof ByteBuf ? (ByteBuf) message : null;
    }
}
