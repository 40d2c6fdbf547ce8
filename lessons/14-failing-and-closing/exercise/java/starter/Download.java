package lesson14;

import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.WriteTimeoutHandler;
import io.netty.util.ReferenceCounted;
import java.util.List;

/**
 * Sends a statement to the client that has just connected. All of it runs on the event loop.
 *
 * <ol>
 *   <li>A peer that keeps taking bytes gets them all, however long that takes, even within one part.
 *   <li>Once it has taken none for 30 seconds, it is closed, at most 2 seconds late.
 *   <li>If a part fails, no later part is sent.
 *   <li>However it ends, the channel is closed, no timer keeps repeating, and {@code report.ended} is called once:
 *       with null for success, and otherwise with the first cause. That is the failed write's own {@code cause()}, or
 *       for a timeout any exception that you like.
 *   <li>Each part is released once, as soon as Netty has done with it.
 * </ol>
 *
 * There is at least one part, and you own one reference to each. An encoder nearer the head turns them into bytes.
 *
 * <p>You have all of Netty's API. If you pass {@code ctx.newProgressivePromise()} to a write, that promise calls its
 * {@code ChannelProgressiveFutureListener} whenever the kernel takes some of the write. {@code ctx.executor().schedule}
 * sets a timer. The tests use the constructor as it is declared here.
 */
final class Download extends ChannelInboundHandlerAdapter {
    private static final int PATIENCE_SECONDS = 30;

    private final List<ReferenceCounted> parts;
    private final Report report;

    Download(List<ReferenceCounted> parts, Report report) {
        this.parts = parts;
        this.report = report;
    }

    // TODO: this is the download that cuts off slow clients, calls a broken file a success, and releases a failed part twice.
    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        ctx.pipeline().addFirst("timeout", new WriteTimeoutHandler(PATIENCE_SECONDS));
        ChannelFuture last = null;
        for (ReferenceCounted part : parts) {
            last = ctx.write(part).addListener(done -> {
                if (!done.isSuccess()) {
                    part.release();
                }
            });
        }
        last.addListener(done -> {
            ctx.close();
            report.ended(done.cause());
        });
        ctx.flush();
    }
}
