package highwater.agent;

import highwater.agent.hook.Weaving;
import highwater.agent.look.Channels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What follows "=" in -javaagent: perhaps a mode, and then "name=value", all with commas between. */
final class Options {
    /** In the last, which is internal, only the hooks are put in: the JVM's own code starts the recordings. */
    enum Mode { FLIGHT, SAMPLE, RECORD, RIG }

    private static final int MOST_SECONDS = 60;
    private static final Pattern SIZE = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) *(?:([kmg])i?)?b?");

    Mode mode = Mode.FLIGHT;
    String out = "";
    String folder = ".";
    long limit = 16 << 20;
    final List<String> channels = new ArrayList<>();
    private double seconds;

    /** Throws an IllegalArgumentException that says what is wrong. */
    Options(String text) {
        for (String option : (text != null ? text : "").split(",")) {
            String[] parts = option.trim().split(" *= *", 2);
            set(parts[0].toLowerCase(Locale.ROOT), parts.length > 1 ? parts[1] : "");
        }
        if ((mode == Mode.SAMPLE || mode == Mode.RECORD) && out.isEmpty()) {
            throw new IllegalArgumentException("it needs out=FILE");
        }
    }

    Weaving.Extent extent() {
        return mode == Mode.RECORD || mode == Mode.RIG ? Weaving.Extent.EVERY_EVENT : Weaving.Extent.COUNTS;
    }

    /** The default for samples is just long enough to tell a peer that has stalled. */
    long durationNs() {
        return (long) (1e9 * (seconds > 0 ? seconds : mode == Mode.RECORD ? 2 : 6));
    }

    /** Each of {@code channels} is an address, a host or a port, of either end. */
    boolean wants(Object channel) {
        return channels.isEmpty() || channels.stream()
                .anyMatch(wanted -> names(wanted, Channels.remote(channel)) || names(wanted, Channels.local(channel)));
    }

    private static boolean names(String wanted, String address) {
        return address.equals(wanted) || address.startsWith(wanted + ':') || address.endsWith(':' + wanted.replaceFirst("^:", ""));
    }

    private void set(String name, String value) {
        boolean isMode = Arrays.asList("flight", "sample", "record", "rig").contains(name);
        if (isMode) {
            mode = Mode.valueOf(name.toUpperCase(Locale.ROOT));
        } else if (name.equals("out") && !value.isEmpty()) {
            out = value;
        } else if (name.equals("dir") && !value.isEmpty()) {
            folder = value;
        } else if (name.equals("channel") && !value.isEmpty()) {
            channels.add(value);
        } else if (name.equals("limit")) {
            limit = sizeOf(value);
        } else if (name.equals("seconds")) {
            seconds = value.matches("\\d+(\\.\\d+)?s?") ? Double.parseDouble(value.replace("s", "")) : 0;
            if (seconds <= 0 || seconds > MOST_SECONDS) {
                throw new IllegalArgumentException("seconds must be above 0 and at most 60, and not \"" + value + '"');
            }
        } else if (!name.isEmpty()) {
            throw new IllegalArgumentException(
                    "expected limit=SIZE, dir=FOLDER, seconds=N, channel=ADDRESS or out=FILE, but found \"" + name + '"');
        }
    }

    private static long sizeOf(String text) {
        Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
        double bytes = size.matches()
                ? Double.parseDouble(size.group(1)) * Math.pow(1024, size.group(2) != null ? "kmg".indexOf(size.group(2)) + 1 : 0) : 0;
        if (bytes < 1) {
            throw new IllegalArgumentException("limit must be a size such as 16m, and not \"" + text + '"');
        }
        return (long) bytes;
    }
}
