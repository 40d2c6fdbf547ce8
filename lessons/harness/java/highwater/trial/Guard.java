package highwater.trial;

import highwater.rig.VirtualClock;
import java.time.Instant;
import java.util.Arrays;

/** What the learner's code is made to call: see check/Guarding. */
public final class Guard {
    private static final long MOST_ROUNDS = 1_000_000;
    private static final long EPOCH_MILLIS = 1_700_000_000_000L;

    private Guard() {}

    /** At each round of a loop. */
    public static void round() {
        Attempt attempt = Attempt.current();
        attempt.throwIfFailed();
        if (++attempt.roundsSinceProgress > MOST_ROUNDS) {
            throw refusal(Failure.Kind.NEVER_FINISHED, "The test never finished: it looks like a loop that does not end.\n"
                    + "Nothing else can run on its thread meanwhile, so nothing that it waits for can change.");
        }
    }

    /** When something is thrown out of a method. Netty would only log it, or fail a promise that nobody looks at. */
    public static void leaving(Throwable thrown) {
        boolean isUnchecked = thrown instanceof RuntimeException || thrown instanceof Error;
        if (isUnchecked && Arrays.stream(new Throwable().getStackTrace()).skip(2)
                .dropWhile(frame -> frame.getModuleName() != null).limit(1).noneMatch(Attempt.current()::isAnswers)) {
            Crashes.fail(thrown);
        }
    }

    public static void sleeps() {
        throw refusal(Failure.Kind.FAILED, "Your code slept.\n" + adviceOnBlocking());
    }

    public static void startsAThread() {
        throw refusal(Failure.Kind.FAILED, "Your code starts a thread of its own, or hands work to a pool.\n"
                + "The exercise needs none, and its tests could not be exact with one: " + Attempt.current().wayOn + ".");
    }

    public static void exits() {
        throw refusal(Failure.Kind.CRASHED, "Your code ends the JVM in mid-test.");
    }

    public static long currentTimeMillis() {
        return EPOCH_MILLIS + VirtualClock.nanoTime() / 1_000_000;
    }

    public static Instant now() {
        return Instant.ofEpochMilli(EPOCH_MILLIS).plusNanos(VirtualClock.nanoTime());
    }

    public static String adviceOnBlocking() {
        return "Nothing else can run on its thread meanwhile: return instead, and " + Attempt.current().wayOn + ".";
    }

    private static Failure refusal(Failure.Kind kind, String message) {
        return Attempt.current().fail(kind, message, new Throwable().getStackTrace());
    }
}
