package highwater.check;

import highwater.schedule.Refusals;
import highwater.trial.Attempt;
import highwater.trial.Crashes;
import highwater.trial.Failure;
import highwater.trial.Guard;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Runs one test at a time, on a thread that it watches. */
public final class Runner {
    /** {@code printed} is by the learner's code. */
    public record Outcome(Optional<Failure> failure, String printed) {}

    private static final int MOST_PRINTED = 16 << 10;
    private static final long LOOK_EVERY_MS = 100;
    /** A thread that a test has started may hold a lock for a moment. */
    private static final int LOOKS_AT_A_WAIT = 5;

    private final Duration timeLimit;
    private boolean hasLostAThread;

    public Runner(Duration timeLimit) {
        this.timeLimit = timeLimit;
        LogManager.getLogManager().reset();
        Logger.getLogger("").addHandler(new NettysLog());
    }

    /** With a file, the agent records the run into it. */
    public Outcome run(Program program, Program.Case test, long seed, Optional<Path> trace) throws InterruptedException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, Math.max(0, Math.min(length, MOST_PRINTED - size())));
            }
        };
        PrintStream out = System.out;
        PrintStream err = System.err;
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        System.setErr(System.out);
        try {
            Attempt attempt = Attempt.begin(program.answerFile, seed + 100_003L * test.method().hashCode(), trace, program.explores());
            Thread loop = new Thread(() -> invoke(program, test), "loop");
            loop.setDaemon(true);
            attempt.busyThread = loop;
            loop.start();
            watch(loop, attempt, program.explores());
            return new Outcome(attempt.end(), printed.toString(StandardCharsets.UTF_8));
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
    }

    /** Such a thread could disturb any later test. */
    boolean hasLostAThread() {
        return hasLostAThread;
    }

    private static void invoke(Program program, Program.Case test) {
        try {
            Class<?> suite = Class.forName(test.className(), true, program.loadAnew());
            Constructor<?> constructor = suite.getDeclaredConstructor();
            Method method = suite.getDeclaredMethod(test.method());
            constructor.setAccessible(true);
            method.setAccessible(true);
            method.invoke(constructor.newInstance());
        } catch (InvocationTargetException thrown) {
            Crashes.fail(thrown.getCause());
        } catch (ReflectiveOperationException | LinkageError thrown) {
            Crashes.fail(thrown);
        }
    }

    private void watch(Thread loop, Attempt attempt, boolean explores) throws InterruptedException {
        long deadline = System.nanoTime() + timeLimit.toNanos();
        int looksAtAWait = 0;
        for (loop.join(LOOK_EVERY_MS); loop.isAlive(); loop.join(LOOK_EVERY_MS)) {
            Thread busy = attempt.busyThread;
            StackTraceElement[] stack = busy.getStackTrace();
            looksAtAWait = busy.getState() != Thread.State.RUNNABLE && isInAnswer(stack, attempt) ? looksAtAWait + 1 : 0;
            if (looksAtAWait == LOOKS_AT_A_WAIT) {
                attempt.fail(Failure.Kind.NEVER_FINISHED, explores ? Refusals.UNSEEN_WAIT
                        : "Your code blocks the " + (busy == loop ? "event loop" : "worker") + ".\n"
                        + Guard.adviceOnBlocking(), stack);
            } else if (System.nanoTime() - deadline > 0) {
                attempt.fail(Failure.Kind.NEVER_FINISHED,
                        "Your code never finished, and was stopped after " + timeLimit.toSeconds() + " seconds.", stack);
            } else {
                continue;
            }
            busy.interrupt();
            loop.join(10 * LOOK_EVERY_MS);
            hasLostAThread |= loop.isAlive();
            return;
        }
    }

    /** Whether the innermost frame that is neither the JDK's nor Netty's is the learner's. */
    private static boolean isInAnswer(StackTraceElement[] stack, Attempt attempt) {
        return Arrays.stream(stack).dropWhile(frame -> frame.getModuleName() != null || frame.getClassName().startsWith("io.netty."))
                .limit(1).anyMatch(attempt::isAnswers);
    }

    /** An Error that Netty has caught and logged would otherwise go unseen. */
    private static final class NettysLog extends Handler {
        @Override
        public void publish(LogRecord entry) {
            if (entry.getThrown() instanceof Error error && Attempt.current() != null) {
                Crashes.fail(error);
            }
        }

        @Override public void flush() {}
        @Override public void close() {}
    }
}
