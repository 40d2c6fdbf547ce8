import java.util.concurrent.CancellationException;

/** What a scenario's run has shown so far. */
final class Transcript {
    private final StringBuilder text = new StringBuilder();
    private boolean hasEnded;

    synchronized void step(String line) {
        if (!hasEnded) {
            text.append(line).append('\n');
        }
    }

    void event(String event) {
        step("  " + event);
    }

    /** From here on the port differs on purpose, so only the lines so far can be compared. */
    void depart(String reason) {
        end("departs " + reason);
    }

    /** Netty has gone wrong, perhaps some steps ago, so no line can be compared. */
    void giveUp(Object reason) {
        end("broken " + reason);
    }

    private synchronized void end(String event) {
        event(event);
        hasEnded = true;
    }

    synchronized boolean hasEnded() {
        return hasEnded;
    }

    @Override
    public synchronized String toString() {
        return text.toString();
    }

    static String cause(Throwable cause) {
        if (cause instanceof CancellationException) {
            return "cancelled";
        }
        return switch (cause.getClass().getSimpleName().replace("Stackless", "")) {
            case "ClosedChannelException" -> "closed";
            case "IOException" -> "io";
            case "ChannelOutputShutdownException" -> "shutdown";
            case "UnsupportedOperationException" -> "unsupported";
            case "EncoderException" -> "encoder";
            case "RejectedExecutionException" -> "rejected";
            case "WriteTimeoutException" -> "timeout";
            case "OutOfMemoryError" -> "memory";
            default -> "broken " + cause;
        };
    }
}
