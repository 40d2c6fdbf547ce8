import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A scenario as lines of words. It must be in the standard spelling, but for comments and the units below. */
final class Script {
    private static final Set<String> SETUP = Set.of("netty", "sndbuf", "spin", "auto-close", "watermarks", "channels",
            "listener", "max-tasks", "memory", "handler", "show");
    private static final Map<String, Long> UNITS = Map.of("k", 1L << 10, "m", 1L << 20, "g", 1L << 30, "ms", 1L, "s", 1000L, "min", 60_000L);
    private static final Pattern QUANTITY = Pattern.compile("\\b(\\d+)(" + String.join("|", UNITS.keySet()) + ")\\b");

    final List<List<String>> steps;
    private final List<List<String>> setup;

    Script(List<String> text) {
        List<List<String>> lines = text.stream().map(Script::standard).filter(line -> !line.isEmpty())
                .map(line -> Arrays.asList(line.split("\\s+"))).toList();
        setup = lines.stream().filter(line -> SETUP.contains(line.get(0))).toList();
        steps = unroll(lines.stream().filter(line -> !SETUP.contains(line.get(0))).iterator());
    }

    /** The set-up lines that start with this word. */
    List<List<String>> lines(String word) {
        return setup.stream().filter(line -> line.get(0).equals(word)).toList();
    }

    Optional<Long> number(String word) {
        return lines(word).stream().map(line -> Long.parseLong(line.get(1))).findFirst();
    }

    private static String standard(String line) {
        return QUANTITY.matcher(line.replaceFirst("#.*", "").strip())
                .replaceAll(match -> Long.toString(Long.parseLong(match.group(1)) * UNITS.get(match.group(2))))
                .replaceFirst("(chunked \\d++)(?! by)", "$1 by 8192");
    }

    /** Reads up to the matching "end", with each "repeat N" block written out N times. */
    private static List<List<String>> unroll(Iterator<List<String>> lines) {
        List<List<String>> unrolled = new ArrayList<>();
        while (lines.hasNext()) {
            List<String> line = lines.next();
            if (line.get(0).equals("end")) {
                break;
            } else if (line.get(0).equals("repeat")) {
                Collections.nCopies(Integer.parseInt(line.get(1)), unroll(lines)).forEach(unrolled::addAll);
            } else {
                unrolled.add(line);
            }
        }
        return unrolled;
    }
}
