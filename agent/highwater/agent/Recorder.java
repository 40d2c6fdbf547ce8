package highwater.agent;

import highwater.agent.hook.Hooks;
import highwater.agent.hook.Point;
import highwater.agent.hook.Weaving;
import highwater.agent.look.Headroom;
import highwater.agent.look.Netty;
import highwater.agent.record.Recording;
import highwater.agent.record.RigChannel;
import highwater.agent.sample.Census;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import highwater.agent.trace.TraceFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** Takes a Recording to its file. Internal. */
public final class Recorder implements Closeable {
    private static final int MOST_EVENTS = 1_000_000;
    private static final long DRAIN_INTERVAL_NS = 5_000_000;
    private static final String ASPECTS = "counter writability marks list tasks pipeline write_interest reads sends calls";
    private static final LongSupplier REAL_TIME = System::nanoTime;

    private final LongSupplier clock;
    private final Recording recording;
    private final TraceFile file;
    private int steps;
    private String leftOut = "";

    /** {@code first} are taken on at once, and other wanted channels when they act. */
    Recorder(String path, Weaving weaving, List<Object> first, Predicate<Object> isWanted) throws IOException {
        this(path, weaving, first, isWanted, Netty.versionOf(first.isEmpty() ? new Census().channels() : first), REAL_TIME, false);
    }

    /** With a clock of its own it serves a rig, which must also tell what each peer does, and may tell the waits. */
    Recorder(String path, Weaving weaving, List<Object> first, Predicate<Object> isWanted, String netty, LongSupplier clock,
            boolean tellsWaits) throws IOException {
        this.clock = clock;
        recording = new Recording(isWanted, clock);
        if (!weaving.failures().isEmpty()) {
            throw new IOException(weaving.failures().get(0));
        }
        boolean isReal = clock == REAL_TIME;
        String aspects = ASPECTS + (isReal ? "" : " kernel") + (tellsWaits ? " waits" : "");
        file = new TraceFile(path, Session.title("A recording"), netty, isReal, aspects.split(" "));
        if (!recording.begin(first)) {
            file.close();
            throw new IOException("it is being recorded already");
        }
    }

    /**
     * It starts with those of the wanted channels that hold more than {@code least}. False if it has seen none.
     * {@code leftOut} warns the reader of the channels that are not wanted, unless it is empty.
     */
    static boolean recordFor(long durationNs, String path, Weaving weaving, Predicate<Object> isWanted, long least, String leftOut)
            throws IOException, InterruptedException {
        try (Recorder recorder = new Recorder(path, weaving, new Census().fullest(isWanted, least), isWanted)) {
            recorder.leftOut = leftOut;
            long end = System.nanoTime() + durationNs;
            while (end - System.nanoTime() > 0 && recorder.file.events() < MOST_EVENTS && Headroom.spareBytes() > 0) {
                Session.sleepUntil(System.nanoTime() + DRAIN_INTERVAL_NS);
                recorder.drain();
            }
            return recorder.file.events() > 0;
        }
    }

    /** Marks the beginning of a step, for the viewer to show. */
    public void step(String text) {
        recording.step(++steps, text);
        drain();
    }

    /** REQUIRES: the channel has its loop. */
    public void add(Object channel, RigChannel known) {
        recording.takeOn(channel, known);
    }

    /** For what the rig's peer does. */
    public void tell(Object channel, Kind kind, Object... values) {
        recording.tell(channel, kind, values);
    }

    /** Moves the events so far to the file, and gives the number that it holds. */
    public long drain() {
        recording.take().forEach(file);
        return file.events();
    }

    /** States the channels anew. Only then does a recording say what uncounted queues hold, so a rig asks where a step ends. */
    public void checkpoint() {
        recording.stateAll();
        drain();
    }

    /** Something that a rig knows and no hook sees, for the stage's part "program". */
    public void note(String name, Object value) {
        recording.note(name, value.toString());
    }

    /** For a rig's loop, which never enters its selector. It is called on that loop's thread. */
    public void loopSleeps() {
        recording.at(Point.LOOP_SLEEPS, null, null, 0);
    }

    /** An event of this thread's that a rig knows and no hook sees, such as taking a lock. The channel may be null. */
    public void tellOfThread(Kind kind, Object channel, int subject, StackTraceElement[] stack, Object... values) {
        recording.tellOfThread(kind, channel, subject, stack, values);
    }

    @Override
    public void close() throws IOException {
        Hooks.stopObserving();
        long end = clock.getAsLong();
        try (TraceFile closing = file) {
            recording.takeTheLast().forEach(closing);
            Teller teller = new Teller(closing, end);
            teller.tellIf(closing.events() >= MOST_EVENTS, Kind.RECORDER_NOTED, "The recording was stopped at a million events.");
            teller.tellIf(Headroom.spareBytes() <= 0, Kind.RECORDER_NOTED, "The recording may have ended early, for lack of heap.");
            teller.tellIf(!leftOut.isEmpty(), Kind.RECORDER_NOTED, leftOut, true);
            if (clock == REAL_TIME) {
                closing.tellWriters(teller);
            }
            teller.tellIf(end != recording.lastTime(), Kind.TIME_PASSED);
        }
    }
}
