package highwater.trial;

import highwater.agent.Recorder;
import highwater.agent.Session;
import highwater.agent.record.RigChannel;
import highwater.agent.trace.Kind;
import highwater.rig.VirtualClock;
import io.netty.channel.Channel;
import io.netty.util.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The agent's recording of a test. Without a file it does nothing, and the JVM needs no agent. */
public final class Tape {
    private static final long MOST_EVENTS = 100_000;

    private final Map<Object, Integer> locks = new IdentityHashMap<>();
    private Recorder recorder;

    Tape(Optional<Path> file, boolean marksWaits) {
        if (file.isPresent()) {
            String netty = Version.identify(ClassLoader.getSystemClassLoader()).get("netty-transport").artifactVersion();
            try {
                recorder = Session.recordInto(file.get().toString(), netty.replace(".Final", ""), VirtualClock::nanoTime, marksWaits);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    synchronized void add(Connection connection) {
        if (recorder != null) {
            recorder.add(connection.channel, new RigChannel(connection.name, connection.socket.capacity, () -> connection.socket.held));
        }
    }

    synchronized void peerRead(Channel channel, long bytes, long held) {
        if (recorder != null) {
            recorder.tell(channel, Kind.PEER_READ, bytes, held);
        }
    }

    synchronized void peerReset(Channel channel) {
        if (recorder != null) {
            recorder.tell(channel, Kind.PEER_RESET);
        }
    }

    public synchronized void step(String caption) {
        if (recorder != null) {
            recorder.step(caption);
        }
    }

    /** On the loop's own thread. */
    public synchronized void loopSleeps() {
        if (recorder != null) {
            recorder.loopSleeps();
        }
    }

    /** An event of this thread's that the agent cannot see. It is about a channel, a lock, a condition, or null. */
    public synchronized void mark(String kind, Object subject, Object... values) {
        if (recorder != null) {
            int lock = subject == null || subject instanceof Channel ? 0 : locks.computeIfAbsent(subject, absent -> locks.size() + 1);
            StackTraceElement[] stack = Arrays.stream(new Throwable().getStackTrace())
                    .dropWhile(frame -> frame.getClassName().startsWith("highwater.")).toArray(StackTraceElement[]::new);
            recorder.tellOfThread(Kind.valueOf(kind.toUpperCase(Locale.ROOT)),
                    subject instanceof Channel ? subject : null, lock, stack, values);
        }
    }

    /** Often enough that the agent loses nothing. */
    synchronized void save() {
        if (recorder != null && recorder.drain() > MOST_EVENTS) {
            step("the rest of this run is too long to record");
            stop();
        }
    }

    public synchronized void stop() {
        try (Recorder last = recorder) {
            recorder = null;
            if (last != null) {
                last.drain();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
