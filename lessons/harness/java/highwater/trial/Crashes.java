package highwater.trial;

import io.netty.channel.ChannelPipelineException;
import io.netty.util.IllegalReferenceCountException;
import io.netty.util.concurrent.BlockingOperationException;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Puts what was thrown into a sentence. */
public final class Crashes {
    private static final int MOST_FRAMES = 8;

    private Crashes() {}

    /** Fails the test, and returns its failure for throwing. */
    public static Failure fail(Throwable thrown) {
        Attempt attempt = Attempt.current();
        if (thrown instanceof Failure failure) {
            return attempt.fail(failure);
        }
        if (thrown instanceof ExceptionInInitializerError) {
            return fail(thrown.getCause());
        }
        String stack = Arrays.stream(thrown.getStackTrace()).takeWhile(frame -> !frame.getClassName().startsWith("highwater.check"))
                .limit(MOST_FRAMES).map(frame -> "\n  at " + frame.getMethodName() + "(" + frame.getFileName() + ":"
                        + frame.getLineNumber() + ")").collect(Collectors.joining("", thrown.getClass().getName(), "\n"));
        // A stack overflows anywhere, but further out are only the lines that recurse.
        StackTraceElement[] frames = thrown.getStackTrace();
        int line = attempt.lineIn(Arrays.copyOfRange(frames, thrown instanceof StackOverflowError ? frames.length / 2 : 0, frames.length));
        return attempt.fail(new Failure(Failure.Kind.CRASHED, sentenceFor(thrown), line, stack));
    }

    private static String sentenceFor(Throwable thrown) {
        if (thrown instanceof StackOverflowError) {
            return "The test stopped because the code ran out of stack, most likely in a recursion that never ends.\n"
                    + "Netty may call a handler or a listener from inside write() and flush().";
        }
        if (thrown instanceof OutOfMemoryError) {
            return "The test stopped because the code used up all the memory that a test may have.";
        }
        if (thrown instanceof IllegalReferenceCountException) {
            return "The test stopped because the code used a buffer that had been released.\n"
                    + "After write(buffer) the buffer is Netty's, and may be gone at once: read what you need from it before.";
        }
        if (thrown instanceof BlockingOperationException) {
            return "Your code waited for a future on the " + (Thread.currentThread().getName().equals("worker")
                    ? "worker, which is the thread that runs that future's listeners.\n"
                    : "event loop, which is the thread that would have to complete it.\n")
                    + "Return instead, and " + Attempt.current().wayOn + ".";
        }
        if (thrown instanceof ClassCastException && String.valueOf(thrown.getMessage()).contains("ProgressiveFuture")) {
            return "The test stopped because a listener for progress was added to a promise that reports none.\n"
                    + "Make the promise with ctx.newProgressivePromise(), and pass it to write().";
        }
        String cause = thrown.getMessage() != null ? ": " + thrown.getMessage() : "";
        return "The test stopped because " + (thrown instanceof ChannelPipelineException ? "the pipeline" : "the code")
                + " threw " + thrown.getClass().getSimpleName() + cause + (cause.endsWith(".") ? "" : ".");
    }
}
