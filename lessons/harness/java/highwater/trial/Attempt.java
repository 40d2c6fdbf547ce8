package highwater.trial;

import highwater.rig.VirtualClock;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** One run of one test: its numbers, its recording, and how it has failed. There is one at a time. */
public final class Attempt {
    private static volatile Attempt current;

    /** The loop's, or another thread's while it has the turn. */
    public volatile Thread busyThread;
    public final long seed;
    public final boolean isRecorded;
    public final Tape tape;
    /** Has the first failure before it counts, and may add to it. */
    public volatile UnaryOperator<Failure> retelling = failure -> failure;
    final SplittableRandom numbers;
    /** Ends the advice to a learner who sleeps or spins: "Return instead, and ...". */
    String wayOn = "go on when Netty calls you";
    long roundsSinceProgress;
    private final String answerFile;
    private final AtomicReference<Failure> failure = new AtomicReference<>();

    private Attempt(String answerFile, long seed, Optional<Path> trace, boolean marksWaits) {
        this.answerFile = answerFile;
        this.seed = seed;
        isRecorded = trace.isPresent();
        numbers = new SplittableRandom(seed);
        tape = new Tape(trace, marksWaits);
    }

    /** {@code marksWaits} if the test will mark each lock, wait and signal on the tape. */
    public static Attempt begin(String answerFile, long seed, Optional<Path> trace, boolean marksWaits) {
        VirtualClock.rewind();
        current = new Attempt(answerFile, seed, trace, marksWaits);
        return current;
    }

    public static Attempt current() {
        return current;
    }

    public Optional<Failure> end() {
        tape.stop();
        return Optional.ofNullable(failure.get());
    }

    /** Only the first counts, and the recording ends there. Returns that one, for throwing. */
    public Failure fail(Failure found) {
        if (failure.get() == null && failure.compareAndSet(null, retelling.apply(found))) {
            tape.stop();
        }
        return failure.get();
    }

    /** Blames the learner's innermost line on the stack. */
    public Failure fail(Failure.Kind kind, String message, StackTraceElement[] stack) {
        return fail(new Failure(kind, message, lineIn(stack), ""));
    }

    public void throwIfFailed() {
        if (failure.get() != null) {
            throw failure.get();
        }
    }

    public boolean isAnswers(StackTraceElement frame) {
        return answerFile.equals(frame.getFileName()) && frame.getClassName().startsWith("lesson");
    }

    /** The learner's innermost line, or 0. */
    public int lineIn(StackTraceElement[] stack) {
        return Arrays.stream(stack).filter(this::isAnswers).mapToInt(StackTraceElement::getLineNumber).findFirst().orElse(0);
    }
}
