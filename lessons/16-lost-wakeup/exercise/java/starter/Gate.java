package lesson16;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.List;

/** Holds one worker thread back while its channel is unwritable. It is in that channel's pipeline. */
final class Gate extends ChannelInboundHandlerAdapter {
    /**
     * Part 1. You are the scheduler. Make the chapter's second attempt, {@link FlushingGate}, hang
     * although the peer reads:
     *
     * <pre>
     * while (!channel.isWritable()) {
     *     channel.flush();
     *     synchronized (this) {
     *         wait();
     *     }
     * }
     * </pre>
     *
     * The threads are "worker", "loop" and "peer". {@code new Cue("loop")} lets that thread run until
     * it has to wait. {@code new Cue("worker", "begins to wait")} runs the worker, and preempts it just
     * before it does that. A thread can also be stopped before it "asks whether the channel is
     * writable", "queues a task" or "takes the lock". A cue whose thread cannot run is skipped. After
     * your last cue, the thread that ran last goes on, and then all run to the end.
     */
    static List<Cue> losingSchedule() {
        // TODO: under this schedule all goes well.
        return List.of(new Cue("worker"), new Cue("loop"), new Cue("peer"), new Cue("loop"), new Cue("worker"));
    }

    /**
     * Part 2. This is the chapter's first attempt. Repair it, so that under every schedule:
     *
     * <ol>
     *   <li>It returns true only when it has found the channel writable.
     *   <li>It does return, if the peer reads or the channel is closed. After a close it returns false,
     *       and only then.
     *   <li>It needs no timeout, no sleep and no spinning, and leaves the water marks as they are.
     * </ol>
     *
     * Other threads may write and flush meanwhile, and a rate limiter may hold the channel unwritable.
     * {@code channel.isActive()} is false once the channel is closed, and Netty then calls the handler's
     * {@code channelInactive}. Pass on each event that you override, or later handlers never hear of it.
     *
     * <p>Keep to {@code synchronized}, {@code wait} and {@code notifyAll}, or use a ReentrantLock, a
     * Semaphore, a future or the like. A field that both threads use must be volatile, or be used only
     * under the lock. The tests call {@code new Gate()}.
     */
    boolean awaitWritable(Channel channel) throws InterruptedException {
        // TODO
        while (!channel.isWritable()) {
            synchronized (this) {
                wait();
            }
        }
        return true;
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        if (ctx.channel().isWritable()) {
            synchronized (this) {
                notifyAll();
            }
        }
        ctx.fireChannelWritabilityChanged();
    }
}
