package highwater.agent.trace;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Writes format 2. It uses a stream, since a file channel would take direct memory from a service that is short of it. */
public final class TraceFile implements Consumer<Event>, Closeable {
    private static final int LONGEST_TEXT = 1_000;
    private static final int MOST_FRAMES = 20_000;

    private final Writer out;
    private final StringBuilder line = new StringBuilder();
    private final Map<StackTraceElement, Integer> sites = new HashMap<>();
    private final Map<String, Integer> frames = new HashMap<>();
    private final Map<Integer, Map<CallStack, Long>> writers = new HashMap<>();
    private long origin;
    private long events;

    /** {@code recorded} are the aspects of which every change is an event. */
    public TraceFile(String path, String title, String netty, boolean isRealTime, String... recorded) throws IOException {
        out = new BufferedWriter(new OutputStreamWriter(new FileOutputStream(path), StandardCharsets.UTF_8), 1 << 16);
        line.append("{\"format\":\"hwtrace\",\"version\":2");
        add("time", isRealTime ? "real" : "virtual");
        line.append(",\"recorded\":[");
        line.append(recorded.length > 0 ? '"' + String.join("\",\"", recorded) + '"' : "").append(']');
        add("title", title);
        add("netty", netty);
        endLine();
    }

    public long events() {
        return events;
    }

    @Override
    public void accept(Event event) {
        Teller about = event.about;
        origin = events++ == 0 ? about.time : origin;
        CallStack stack = about.stack != null && frames.size() < MOST_FRAMES ? about.stack.get() : null;
        int site = stack != null ? siteOf(stack.site()) : 0;
        int frame = stack != null ? frameOf(stack) : 0;

        beginLine(event.kind.word);
        add("thread", about.thread);
        addUnlessZero("time", Math.max(about.time - origin, 0));
        addUnlessZero("channel", about.channel);
        addUnlessZero("message", about.message);
        addUnlessZero("subject", about.subject);
        for (int index = 0; index < event.values.length; index++) {
            add(event.kind.keys[index], event.values[index]);
        }
        addUnlessZero("site", site);
        addUnlessZero("frame", frame);
        endLine();
        if (event.kind == Kind.WRITE_CALLED && stack != null && !stack.writer().isEmpty()) {
            writers.computeIfAbsent(about.channel, channel -> new HashMap<>()).merge(stack.writer(), 1L, Long::sum);
        }
    }

    /** Sums up the stacks of the writes that have gone by, as a sample does. */
    public void tellWriters(Teller teller) {
        writers.forEach((channel, its) -> its.forEach((writer, count) ->
                teller.in(channel).at(() -> writer).tell(Kind.WRITER_FOUND, count)));
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private int siteOf(StackTraceElement site) {
        if (site == null) {
            return 0;
        }
        if (sites.putIfAbsent(site, sites.size() + 1) == null) {
            beginLine("site");
            add("id", sites.size());
            add("file", site.getFileName() != null ? site.getFileName() : "");
            add("line", Math.max(site.getLineNumber(), 0));
            add("function", site.getClassName() + '.' + site.getMethodName());
            endLine();
        }
        return sites.get(site);
    }

    private int frameOf(CallStack stack) {
        int caller = 0;
        for (int index = stack.frames.size() - 1; index >= 0; index--) {
            StackTraceElement frame = stack.frames.get(index);
            String place = frame.getLineNumber() > 0 && frame.getFileName() != null
                    ? frame.getFileName() + ':' + frame.getLineNumber() : "";
            String function = frame.getClassName() + '.' + frame.getMethodName() + '(' + place + ')';
            String key = caller + " " + function;
            if (frames.putIfAbsent(key, frames.size() + 1) == null) {
                beginLine("frame");
                add("id", frames.size());
                add("function", function);
                add("caller", caller);
                endLine();
            }
            caller = frames.get(key);
        }
        return caller;
    }

    private void beginLine(String kind) {
        line.append("{\"kind\":\"").append(kind).append('"');
    }

    private void addUnlessZero(String key, long number) {
        if (number != 0) {
            line.append(",\"").append(key).append("\":").append(number);
        }
    }

    private void add(String key, Object value) {
        line.append(",\"").append(key).append("\":");
        if (!(value instanceof String)) {
            line.append(value);
            return;
        }
        String text = (String) value;
        line.append('"');
        for (int index = 0; index < Math.min(text.length(), LONGEST_TEXT); index++) {
            char letter = text.charAt(index);
            if (letter < ' ' || letter == '"' || letter == '\\') {
                line.append(String.format("\\u%04x", (int) letter));
            } else {
                line.append(letter);
            }
        }
        line.append('"');
    }

    private void endLine() {
        try {
            out.append(line.append("}\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            line.setLength(0);
        }
    }
}
