package lesson14;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelProgressiveFuture;
import io.netty.channel.ChannelProgressiveFutureListener;
import io.netty.util.ReferenceCounted;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

final class Download extends ChannelInboundHandlerAdapter implements ChannelProgressiveFutureListener {
    private static final int PATIENCE_SECONDS = 30;

    private final List<ReferenceCounted> parts;
    private final Report report;
    private ChannelHandlerContext ctx;
    private Future<?> timer;
    private int partsSent;
    private boolean finished;

    Download(List<ReferenceCounted> parts, Report report) {
        this.parts = parts;
        this.report = report;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        this.ctx = ctx;
        startTimer();
        for (ReferenceCounted part : parts) {
            ctx.write(part, ctx.newProgressivePromise().addListener(this));
        }
        ctx.flush();
    }

    @Override
    public void operationProgressed(ChannelProgressiveFuture write, long sent, long total) {
        timer.cancel(false);
        startTimer();
    }

    @Override
    public void operationComplete(ChannelProgressiveFuture write) {
        if (!write.isSuccess() || ++partsSent == parts.size()) {
            finish(write.cause());
        }
    }

    private void startTimer() {
        timer = ctx.executor().schedule(() -> finish(new TimeoutException()), PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    private void finish(Throwable cause) {
        if (finished) {
            return;
        }
        finished = true;  // Before the close, which fails the other writes and so comes here.
        timer.cancel(false);
        ctx.close();
        report.ended(cause);
    }
}
