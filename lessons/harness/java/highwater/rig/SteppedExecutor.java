package highwater.rig;

import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Delayed;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** One of Netty's own executors, never started: its owner runs its tasks one by one. */
public class SteppedExecutor {
    public static final ThreadFactory NEVER_STARTS = body -> new Thread() {
        @Override public void start() {}
    };

    private static final Pattern ON_THE_WAY_IN = Pattern.compile(".*\\.(isRejectable|(offer|add)(Task)?|(e|lazyE)xecute0?)");
    private static final Pattern REJECTABLE = Pattern.compile(".*(HandlerContext\\.safeExecute|Channel\\.shutdownOutput|Queueing\\.drain)");
    /** Netty posts these to a handler's executor only to keep a tally or a list there. The port needs no task for that. */
    private static final Pattern BOOKKEEPING = Pattern.compile("PromiseCombiner|WriteTimeoutTask");

    public long bound = Long.MAX_VALUE;
    public BiConsumer<Runnable, Boolean> onOffered = (task, isTaken) -> {};

    /**
     * When it is full it acts as the port's does: it wakes the loop, and refuses only what the application asked
     * for. What comes of a refusal is up to Netty.
     */
    public final Queue<Runnable> tasks = new ArrayDeque<>() {
        @Override
        public boolean offer(Runnable task) {
            if (BOOKKEEPING.matcher(task.getClass().getName()).find()) {
                task.run();
                return true;
            }
            boolean isTaken = size() < bound || !isRejectable();
            onOffered.accept(task, isTaken);
            if (!isTaken) {
                wakeUp();
            }
            return isTaken && super.offer(task);
        }

        @Override
        public boolean add(Runnable task) {
            if (!offer(task)) {
                throw new RejectedExecutionException();
            }
            return true;
        }
    };

    private EventExecutor executor;

    private static boolean isRejectable() {
        return StackWalker.getInstance().walk(frames -> frames.map(frame -> frame.getClassName() + "." + frame.getMethodName())
                .dropWhile(ON_THE_WAY_IN.asMatchPredicate()).limit(1).allMatch(REJECTABLE.asMatchPredicate()));
    }

    /** From now on `thread` counts as the executor's own. */
    public final void takeOver(EventExecutor real, Thread thread) {
        executor = real;
        executor.execute(() -> {});  // Moves it to its started state before the thread is swapped.
        Reflect.set(executor, "taskQueue", tasks);
        Reflect.set(executor, "thread", thread);
    }

    public final EventExecutor executor() {
        return executor;
    }

    /** The most milliseconds that a long holds, if no timer is set. */
    public final Duration timeToNextTimer() {
        Queue<Delayed> timers = Reflect.get(executor, "scheduledTaskQueue");
        return timers == null || timers.isEmpty() ? Duration.ofMillis(Long.MAX_VALUE)
                : Duration.ofNanos(timers.peek().getDelay(TimeUnit.NANOSECONDS));
    }

    public final void queueDueTimers() {
        for (Object timer; (timer = Reflect.callHidden(executor, "pollScheduledTask")) != null;) {
            tasks.offer((Runnable) timer);
            setAsleep(false);
        }
    }

    public final void runTask() {
        if (!tasks.isEmpty()) {
            ((Runnable) Reflect.callHidden(executor, "pollTask")).run();
        }
    }

    /** A handler's executor blocks on its queue, so any task wakes it. */
    public boolean isAsleep() {
        return tasks.isEmpty();
    }

    public void setAsleep(boolean asleep) {}

    public void wakeUp() {}
}
