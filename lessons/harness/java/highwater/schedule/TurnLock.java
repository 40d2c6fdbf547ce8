package highwater.schedule;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Stands in for each ReentrantLock and each monitor of woven code. A thread gets the turn to take it only when it is free. */
public class TurnLock extends ReentrantLock {
    private static final long serialVersionUID = 1;

    public TurnLock() {}

    /** The search tries every order, a fair one among them. */
    public TurnLock(boolean isFair) {}

    @Override
    public void lock() {
        tryLock(Move.UNTIMED, TimeUnit.NANOSECONDS);
    }

    @Override
    public void lockInterruptibly() {
        lock();
    }

    @Override
    public boolean tryLock() {
        Scheduler.await(new Move("tries the lock"));
        return isHeldByCurrentThread() ? super.tryLock() : !isLocked() && take(1);
    }

    @Override
    public boolean tryLock(long time, TimeUnit unit) {
        if (isHeldByCurrentThread()) {
            return super.tryLock();
        }
        if (time <= 0) {
            return tryLock();
        }
        Narrator.mark("lock_wanted", this);
        return Scheduler.await(taking().orAfter(unit.toNanos(time))) && take(1);
    }

    /** It needs no turn of its own: whoever wants the lock can have it before this thread's next one. */
    @Override
    public void unlock() {
        // A thread that is unwound out of a wait passes its unlock without the lock.
        if (isHeldByCurrentThread() || !Scheduler.isOver()) {
            super.unlock();
            if (!isHeldByCurrentThread()) {
                Narrator.mark("lock_released", this);
            }
        }
    }

    @Override
    public TurnCondition newCondition() {
        return new TurnCondition(this);
    }

    @Override
    public boolean hasWaiters(Condition condition) {
        return getWaitQueueLength(condition) > 0;
    }

    @Override
    public int getWaitQueueLength(Condition condition) {
        return ((TurnCondition) condition).waiters.size();
    }

    final Move taking() {
        return new Move("takes the lock").onlyWhen(() -> !isLocked(), this::whyNot);
    }

    /** REQUIRES: it is free. */
    final boolean take(int holds) {
        for (int count = 0; count < holds; count++) {
            super.lock();
        }
        Narrator.mark("lock_taken", this);
        return true;
    }

    final String whyNot() {
        return "waits for the lock, which " + getOwner().getName() + " holds";
    }
}
