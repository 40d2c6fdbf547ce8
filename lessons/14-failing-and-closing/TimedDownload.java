import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.WriteTimeoutHandler;
import io.netty.util.ReferenceCountUtil;
import java.util.List;
import java.util.function.Consumer;

/** Broken: it cuts off slow peers, overlooks a part that fails, and releases such a part twice. */
final class TimedDownload extends ChannelInboundHandlerAdapter {
    private final List<?> parts;
    private final int patienceSeconds;
    private final Consumer<Throwable> report;

    TimedDownload(List<?> parts, int patienceSeconds, Consumer<Throwable> report) {
        this.parts = parts;
        this.patienceSeconds = patienceSeconds;
        this.report = report;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        ctx.pipeline().addFirst(new WriteTimeoutHandler(patienceSeconds));
        ChannelFuture last = null;
        for (Object part : parts) {
            last = ctx.write(part).addListener(done -> {
                if (!done.isSuccess()) {
                    ReferenceCountUtil.release(part);
                }
            });
        }
        last.addListener(done -> {
            ctx.close();
            report.accept(done.cause());
        });
        ctx.flush();
    }
}
