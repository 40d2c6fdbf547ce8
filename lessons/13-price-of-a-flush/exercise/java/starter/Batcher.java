package lesson13;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;

/**
 * Sits next to the head of the pipeline, and passes on one flush for many. All of it runs on the
 * event loop.
 *
 * <ol>
 *   <li>A burst costs at most one system call for every 8 ticks, rounded up, even while the channel is
 *       unwritable.
 *   <li>Once the loop has nothing else to do, every tick has gone: none waits for the clock, or for
 *       a later tick.
 *   <li>On a busy loop, where each task takes 50 microseconds, no tick is held for over 1 ms.
 *   <li>A tick that was flushed just before a close is still sent.
 * </ol>
 *
 * The promise of each write and of the close must still be completed. {@code ctx.flush()} passes a
 * flush on, and {@code ctx.executor().execute(task)} queues a task behind all others. You may
 * override any method, and use all of Netty's API. The tests call {@code new Batcher()}.
 */
final class Batcher extends ChannelOutboundHandlerAdapter {
    private int held;

    // TODO: this is the batcher that left prices stale.
    @Override
    public void flush(ChannelHandlerContext ctx) {
        if (++held == 8) {
            held = 0;
            ctx.flush();
        }
    }
}
