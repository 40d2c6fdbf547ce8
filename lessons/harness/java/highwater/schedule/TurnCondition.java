package highwater.schedule;

import highwater.rig.VirtualClock;
import highwater.trial.Guard;
import java.util.ArrayDeque;
import java.util.Date;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;

/** A condition of a TurnLock. It never wakes a thread without a signal or a timeout. */
public final class TurnCondition implements Condition {
    final TurnLock lock;
    final Queue<Actor> waiters = new ArrayDeque<>();
    private long lastUnheardSignal;

    TurnCondition(TurnLock lock) {
        this.lock = lock;
    }

    @Override
    public boolean await(long time, TimeUnit unit) {
        expectLockHeld();
        Scheduler.await(new Move("begins to wait"));
        Actor self = Scheduler.self();
        int holds = lock.getHoldCount();
        while (lock.isHeldByCurrentThread()) {
            lock.unlock();
        }
        long nanos = unit.toNanos(time);
        Move wake = new Move("returns from its wait").orAfter(nanos).onlyWhen(
                () -> (nanos <= 0 || !waiters.contains(self)) && !lock.isLocked(),
                () -> nanos > 0 && waiters.contains(self) ? "waits for a signal" : lock.whyNot());
        wake.missedSignal = lastUnheardSignal > self.lastLook;
        waiters.add(self);
        Narrator.mark("wait_began", this, "signal", nanos != Move.UNTIMED);
        boolean isSignalled;
        try {
            Scheduler.await(wake);
        } finally {
            isSignalled = !waiters.remove(self);
        }
        Narrator.mark("wait_ended", this);
        if (lock.isLocked()) {  // Only after a timeout.
            Scheduler.await(lock.taking());
        }
        lock.take(holds);
        self.lastLook = Scheduler.turn();
        return isSignalled;
    }

    @Override
    public void await() {
        await(Move.UNTIMED, TimeUnit.NANOSECONDS);
    }

    @Override
    public void awaitUninterruptibly() {
        await();
    }

    @Override
    public long awaitNanos(long nanos) {
        long began = VirtualClock.nanoTime();
        await(nanos, TimeUnit.NANOSECONDS);
        return nanos - (VirtualClock.nanoTime() - began);
    }

    @Override
    public boolean awaitUntil(Date deadline) {
        return await(deadline.getTime() - Guard.currentTimeMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void signal() {
        wake(1);
    }

    @Override
    public void signalAll() {
        wake(Integer.MAX_VALUE);
    }

    private void wake(int most) {
        expectLockHeld();
        Scheduler.await(new Move("signals")
                .toldAs(() -> waiters.isEmpty() ? "signals while nobody is waiting" : "signals " + waiters.element().name));
        if (waiters.isEmpty()) {
            lastUnheardSignal = Scheduler.turn();
            Narrator.mark("signal_sent", this, "");
        }
        for (int woken = 0; woken < most && !waiters.isEmpty(); woken++) {
            Narrator.mark("signal_sent", this, waiters.remove().name);
        }
    }

    private void expectLockHeld() {
        if (!lock.isHeldByCurrentThread()) {
            throw new IllegalMonitorStateException("a thread must hold the lock to wait or to signal");
        }
    }
}
