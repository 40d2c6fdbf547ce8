package highwater.agent.trace;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes events that are all about the same things. Each of the narrowing methods gives a new one. */
public final class Teller {
    public static final long UNKNOWN = -1;

    private final Consumer<Event> sink;
    final long time;
    String thread = "";
    int channel;
    int message;
    int subject;
    Supplier<CallStack> stack;

    /** {@code time} is by System.nanoTime. */
    public Teller(Consumer<Event> sink, long time) {
        this.sink = sink;
        this.time = time;
    }

    public Teller on(String threadName) {
        Teller narrower = copy();
        narrower.thread = threadName;
        return narrower;
    }

    public Teller in(int channelId) {
        Teller narrower = copy();
        narrower.channel = channelId;
        return narrower;
    }

    public Teller of(int subjectId) {
        return of(subjectId, message);
    }

    public Teller of(int subjectId, int messageId) {
        Teller narrower = copy();
        narrower.subject = subjectId;
        narrower.message = messageId;
        return narrower;
    }

    /** Naming the frames is slow, so it is left to the thread that writes the file. */
    public Teller at(Supplier<CallStack> where) {
        Teller narrower = copy();
        narrower.stack = where;
        return narrower;
    }

    /** The values are numbers, booleans and strings, in the order of the kind's keys. */
    public void tell(Kind kind, Object... values) {
        sink.accept(new Event(this, kind, values));
    }

    public void tellIf(boolean isSo, Kind kind, Object... values) {
        if (isSo) {
            tell(kind, values);
        }
    }

    private Teller copy() {
        Teller copy = new Teller(sink, time);
        copy.thread = thread;
        copy.channel = channel;
        copy.message = message;
        copy.subject = subject;
        copy.stack = stack;
        return copy;
    }
}
