package highwater.trial;

import highwater.rig.SteppedExecutor;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One of Netty's own executors, for a handler. Its thread and the loop's take turns, so only one of them runs at a time. */
public final class Worker {
    private static final Runnable DONE = () -> {};

    final SteppedExecutor stepped = new SteppedExecutor();
    private final Trial trial;
    private final Attempt attempt = Attempt.current();
    private final Thread loop = Thread.currentThread();
    private final Thread thread = new Thread(this::serve, "worker");
    private final BlockingQueue<Runnable> forWorker = new LinkedBlockingQueue<>();
    private final BlockingQueue<Runnable> forLoop = new LinkedBlockingQueue<>();

    Worker(Trial trial) {
        this.trial = trial;
        stepped.takeOver(new DefaultEventExecutor(SteppedExecutor.NEVER_STARTS), thread);
        thread.start();
    }

    public EventExecutor executor() {
        return stepped.executor();
    }

    /** Runs its tasks until there are none, while the loop is busy elsewhere. False if there were none. */
    public boolean runAlone() {
        stepped.queueDueTimers();
        if (stepped.tasks.isEmpty()) {
            return false;
        }
        ask(thread, () -> {
            trial.noteBacklog(stepped);
            while (!stepped.tasks.isEmpty()) {
                attempt.throwIfFailed();
                stepped.runTask();
                trial.noteTask();
            }
        });
        return true;
    }

    /** From now on the loop runs its tasks the moment that the worker wakes it, before the worker's call returns. */
    public void keepLoopIdle() {
        trial.stepped.setAsleep(true);
        trial.stepped.onWakeup = () -> ask(loop, () -> {
            while (!trial.stepped.tasks.isEmpty()) {
                trial.runTask();
            }
            trial.stepped.setAsleep(true);
        });
    }

    private void ask(Thread other, Runnable work) {
        give(other, work);
        serve();
        attempt.throwIfFailed();
    }

    private void give(Thread other, Runnable work) {
        attempt.busyThread = other;
        (other == loop ? forLoop : forWorker).add(work);
    }

    /** Does what the other thread asks, until that one is done or the test is over. */
    private void serve() {
        boolean isLoop = Thread.currentThread() == loop;
        try {
            for (Runnable work = null; work != DONE && loop.isAlive();) {
                work = (isLoop ? forLoop : forWorker).poll(1, TimeUnit.SECONDS);
                if (work != null && work != DONE) {
                    run(work);
                    give(isLoop ? thread : loop, DONE);
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** The test may be over by now, and another begun. */
    private void run(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error thrown) {
            if (attempt == Attempt.current()) {
                Crashes.fail(thrown);
            }
        }
    }
}
