package lesson19;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Prints what an engineer on call would be told. It knows only what was measured, and nothing of the faults. */
final class Pager {
    private static final long ALERT_BYTES = 2_000_000;
    private static final int REPEATS_AFTER_SECONDS = 60;

    private final long start = System.nanoTime();
    private final Map<String, Long> lastHeardAt = new HashMap<>();
    private int newComplaints;

    synchronized void complain(String who, String words) {
        newComplaints++;
        sayUnlessJustSaid("COMPLAINT from " + who, '"' + words + '"');
    }

    synchronized void watchMemory(long bytes) {
        if (bytes > ALERT_BYTES) {
            sayUnlessJustSaid("PAGE", "the shop has " + megabytes(bytes) + " in buffers, and the alert is at "
                    + megabytes(ALERT_BYTES));
        }
    }

    synchronized void tellStatus(long bytes) {
        say("process " + ProcessHandle.current().pid() + ": " + megabytes(bytes) + " in buffers, " + newComplaints
                + (newComplaints == 1 ? " new complaint" : " new complaints"));
        newComplaints = 0;
    }

    synchronized boolean hasSeenASymptom() {
        return !lastHeardAt.isEmpty();
    }

    void say(String text) {
        long now = seconds();
        System.out.printf(Locale.ROOT, "%2d:%02d  %s%n", now / 60, now % 60, text);
    }

    static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }

    private void sayUnlessJustSaid(String heading, String text) {
        if (!lastHeardAt.containsKey(heading) || seconds() - lastHeardAt.get(heading) >= REPEATS_AFTER_SECONDS) {
            lastHeardAt.put(heading, seconds());
            say(heading + ": " + text);
        }
    }

    private long seconds() {
        return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
    }
}
