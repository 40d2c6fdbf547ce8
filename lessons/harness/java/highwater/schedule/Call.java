package highwater.schedule;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.util.concurrent.EventExecutor;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * A call that woven code is about to make. If another thread could notice it, it gets a turn of its own. One that would block gets
 * that turn only once it would not, so the real object does the work and no thread really waits in it.
 */
record Call(Object target, String method, int count, long time, TimeUnit unit) {
    private static final Set<String> OUTBOUND = Set.of("write", "writeAndFlush", "flush", "close", "disconnect", "read");
    private static final Set<String> COUNTS = Set.of("bytesBeforeWritable", "bytesBeforeUnwritable", "totalPendingWriteBytes");
    private static final Set<String> QUEUES_A_TASK = Set.of("execute", "lazyExecute", "submit");
    private static final Set<String> WAITS_FOR_A_FUTURE =
            Set.of("get", "join", "await", "awaitUninterruptibly", "sync", "syncUninterruptibly");
    private static final Set<String> TAKES = Set.of("take", "takeFirst", "takeLast");
    private static final Set<String> PUTS = Set.of("put", "putFirst", "putLast");

    /** A wait that shows in the lanes of the stage, if it is one. */
    static boolean await(Move move, String cause) {
        boolean waits = !move.isPossible.getAsBoolean();
        if (waits) {
            Narrator.mark("wait_began", null, cause, move.timeoutNanos != Move.UNTIMED);
        }
        boolean isInTime = Scheduler.await(move);
        if (waits) {
            Narrator.mark("wait_ended", null);
        }
        return isInTime;
    }

    /** Returns the timeout for the real call, which is none once the waiting is done. */
    long awaitItsTurn() {
        Sharing sharing = target == null ? Sharing.NONE : Sharing.of(target.getClass());
        switch (sharing) {
            case NONE -> { }
            case NETTY -> onNetty();
            case THREAD -> onThread();
            case UNSUPPORTED -> throw Refusals.of(target.getClass().getSimpleName());
            case UNGUARDED -> Scheduler.await(plainMove().using(new Move.Access(target, "", Sharing.changesACollection(method))));
            case SYNCHRONIZED -> {
                Hooks.monitorEnter(target);
                Hooks.monitorExit(target);
            }
            case THREAD_SAFE -> {
                return onThreadSafe();
            }
        }
        return time;
    }

    private void onNetty() {
        if (target instanceof Channel channel && method.equals("isWritable")) {
            Scheduler.await(new Move("asks whether the channel is writable")
                    .toldAs(() -> channel.isWritable() ? "finds the channel writable" : "finds the channel unwritable"));
            Narrator.mark("writability_checked", channel, channel.isWritable());
            Scheduler.self().lastLook = Scheduler.turn();
        } else if (target instanceof Channel channel && (method.equals("isActive") || method.equals("isOpen"))) {
            Scheduler.await(new Move("asks whether the channel is still open")
                    .toldAs(() -> channel.isOpen() ? "finds the channel open" : "finds the channel closed"));
        } else if (COUNTS.contains(method) || method.equals("isWritable")) {
            Scheduler.await(plainMove());
            Scheduler.self().lastLook = Scheduler.turn();
        } else if (target instanceof EventExecutor) {
            if (QUEUES_A_TASK.contains(method)) {
                Scheduler.await(new Move("queues a task"));
            } else if (method.startsWith("schedule") || method.equals("pendingTasks")) {
                Scheduler.await(plainMove());
            }
        } else if (OUTBOUND.contains(method)) {
            Channel channel = target instanceof ChannelHandlerContext context ? context.channel()
                    : target instanceof ChannelPipeline pipeline ? pipeline.channel() : (Channel) target;
            Scheduler.await(channel.eventLoop().inEventLoop() ? plainMove().toldAs(() -> "calls " + method + "() directly")
                    : new Move("queues a task").toldAs(() -> "queues a task with " + method + "()"));
        }
    }

    private void onThread() {
        if (method.equals("start") || method.equals("join") || method.equals("interrupt") || method.equals("getState")) {
            throw Refusals.of("Thread." + method);
        }
    }

    private long onThreadSafe() {
        boolean isTimed = time != Move.UNTIMED;
        if (target instanceof Future<?> future && WAITS_FOR_A_FUTURE.contains(method)) {
            return waitFor(future::isDone, "waits for a future", "promise");
        }
        if (target instanceof CountDownLatch latch && method.equals("await")) {
            return waitFor(() -> latch.getCount() == 0, "waits for a latch", "other");
        }
        if (target instanceof Semaphore semaphore && (method.startsWith("acquire") || isTimed && method.equals("tryAcquire"))) {
            return waitFor(() -> semaphore.availablePermits() >= count, "waits for a permit", "other");
        }
        if (target instanceof BlockingQueue<?> queue && (TAKES.contains(method) || isTimed && method.startsWith("poll"))) {
            return waitFor(() -> !queue.isEmpty(), "waits for an element of a queue", "other");
        }
        if (target instanceof BlockingQueue<?> queue && (PUTS.contains(method) || isTimed && method.startsWith("offer"))) {
            return waitFor(() -> queue.remainingCapacity() > 0, "waits for room in a queue", "other");
        }
        Scheduler.await(plainMove());
        return time;
    }

    private long waitFor(BooleanSupplier condition, String why, String cause) {
        await(time <= 0 ? plainMove()
                : new Move("returns from " + method + "()").onlyWhen(condition, () -> why).orAfter(unit.toNanos(time)), cause);
        return 0;
    }

    private Move plainMove() {
        return new Move("calls " + method + "()");
    }
}
