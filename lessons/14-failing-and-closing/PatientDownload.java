import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelProgressiveFuture;
import io.netty.channel.ChannelProgressiveFutureListener;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Repaired: its clock runs from the last progress, and it hears of every write. */
final class PatientDownload extends ChannelInboundHandlerAdapter implements ChannelProgressiveFutureListener {
    private final List<?> parts;
    private final int patienceSeconds;
    private final Consumer<Throwable> report;
    private ChannelHandlerContext ctx;
    private Future<?> timer;
    private int partsSent;
    private boolean finished;

    PatientDownload(List<?> parts, int patienceSeconds, Consumer<Throwable> report) {
        this.parts = parts;
        this.patienceSeconds = patienceSeconds;
        this.report = report;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        this.ctx = ctx;
        startTimer();
        for (Object part : parts) {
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
        timer = ctx.executor().schedule(() -> finish(new TimeoutException()), patienceSeconds, TimeUnit.SECONDS);
    }

    private void finish(Throwable cause) {
        if (!finished) {
            finished = true;
            timer.cancel(false);
            ctx.close();
            report.accept(cause);
        }
    }
}
