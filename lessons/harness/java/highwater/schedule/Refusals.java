package highwater.schedule;

import highwater.trial.Attempt;
import highwater.trial.Failure;
import highwater.trial.Guard;

/** What an answer is told when it does something that no search can judge. Each fails the test, and is for throwing. */
public final class Refusals {
    private static final String SUPPORTED = "It can follow synchronized, wait and notify, ReentrantLock and Condition, volatile "
            + "fields, atomics, concurrent and blocking queues, Semaphore, CountDownLatch, LockSupport, and the "
            + "futures of Java and Netty.";

    public static final String UNSEEN_WAIT =
            "Your code waits in a way that the check cannot schedule, so it cannot judge this answer.\n" + SUPPORTED;

    private Refusals() {}

    static Failure of(String what) {
        return here("Your code uses " + what + ", which the check cannot schedule, so it cannot judge this answer.\n" + SUPPORTED);
    }

    static Failure ofAnotherThread() {
        return of("a thread or a pool of its own");
    }

    static Failure ofSleep() {
        return here("Your code slept.\nNo pause is long enough for every schedule, so never wait for the clock.");
    }

    static Failure ofAWaitOnTheLoop() {
        return here("Your code blocks the event loop.\n" + Guard.adviceOnBlocking());
    }

    private static Failure here(String message) {
        return Attempt.current().fail(Failure.Kind.FAILED, message, new Throwable().getStackTrace());
    }
}
