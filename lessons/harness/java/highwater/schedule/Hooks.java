package highwater.schedule;

import highwater.trial.Guard;
import java.util.concurrent.TimeUnit;

/** What woven code calls: see Switching. */
public final class Hooks {
    private Hooks() {}

    /** Comes before each of the others. */
    public static void at(String site) {
        Scheduler.self().site = site;
    }

    public static void beforeField(Object target, String name, boolean changes) {
        Scheduler.await(new Move((changes ? "sets `" : "reads `") + name + "`").using(new Move.Access(target, name, changes)));
    }

    public static void beforeVolatile(String name, boolean changes) {
        Scheduler.await(new Move((changes ? "sets `" : "reads `") + name + "`"));
    }

    public static void beforeElement(Object array, int index, boolean changes) {
        Scheduler.await(new Move(changes ? "sets an element of an array" : "reads an element of an array")
                .using(new Move.Access(array, Integer.toString(index), changes)));
    }

    /** Gets the call's first int, long and TimeUnit, or else 1, UNTIMED and null. Returns what to pass in place of the long. */
    public static long beforeCall(Object target, String method, int count, long time, TimeUnit unit) {
        return new Call(target, method, count, time, unit == null ? TimeUnit.MILLISECONDS : unit).awaitItsTurn();
    }

    public static void refuse(String what) {
        throw Refusals.of(what);
    }

    public static void refuseSleep() {
        throw Refusals.ofSleep();
    }

    // These take the place of the JVM's monitors.

    public static void monitorEnter(Object monitor) {
        Monitors.of(monitor).lock.lock();
    }

    public static void monitorExit(Object monitor) {
        Monitors.of(monitor).lock.unlock();
    }

    public static boolean holdsLock(Object monitor) {
        return Monitors.of(monitor).lock.isHeldByCurrentThread();
    }

    public static void monitorWait(Object monitor) {
        Monitors.of(monitor).await();
    }

    public static void monitorWait(Object monitor, long millis) {
        monitorWait(monitor, millis, 0);
    }

    public static void monitorWait(Object monitor, long millis, int nanos) {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        Monitors.of(monitor).await(millis == 0 && nanos == 0 ? Move.UNTIMED : Math.max(millis, 1), TimeUnit.MILLISECONDS);
    }

    public static void timedWait(TimeUnit unit, Object monitor, long time) {
        if (time > 0) {
            Monitors.of(monitor).await(time, unit);
        }
    }

    public static void monitorNotify(Object monitor) {
        Monitors.of(monitor).signal();
    }

    public static void monitorNotifyAll(Object monitor) {
        Monitors.of(monitor).signalAll();
    }

    // These take the place of LockSupport's.

    public static void park() {
        parkNanos(Move.UNTIMED);
    }

    public static void park(Object blocker) {
        park();
    }

    public static void parkNanos(long nanos) {
        Actor self = Scheduler.self();
        if (nanos > 0) {
            Call.await(new Move("returns from park()").onlyWhen(() -> self.hasPermit, () -> "is parked").orAfter(nanos), "other");
            self.hasPermit = false;
        }
    }

    public static void parkNanos(Object blocker, long nanos) {
        parkNanos(nanos);
    }

    public static void parkUntil(long deadline) {
        parkNanos(TimeUnit.MILLISECONDS.toNanos(deadline - Guard.currentTimeMillis()));
    }

    public static void parkUntil(Object blocker, long deadline) {
        parkUntil(deadline);
    }

    public static void unpark(Thread thread) {
        Scheduler.await(new Move("unparks " + (thread == null ? "nobody" : thread.getName())));
        Scheduler.actors().forEach(actor -> actor.hasPermit |= actor.thread == thread);
    }
}
