package highwater.agent.look;

/** The sums of an outbound buffer's list. */
public final class Entries {
    private static final int TRIES = 4;

    public final Load flushed = new Load();
    public final Load unflushed = new Load();
    final Load files = new Load();

    private Entries() {}

    /** Null if the loop takes entries away faster than we can walk. */
    public static Entries of(Object channel, Object buffer) {
        for (int tries = 0; tries < TRIES; tries++) {
            Entries entries = new Entries();
            if (entries.walk(channel, buffer)) {
                return entries;
            }
        }
        return null;
    }

    /** Older releases keep an entry's progress only for a progressive promise, so with none its message is asked. */
    public static long unsentOfFirst(Object entry) {
        long total = Fields.number(entry, "total");
        long progress = Fields.number(entry, "progress");
        if (progress > 0 && total >= 0) {
            return Math.max(total - progress, 0);
        }
        long size = Scales.sizeOf(Fields.get(entry, "msg"));
        return size >= 0 ? size : total;
    }

    private boolean walk(Object channel, Object buffer) {
        long flushedCount = Fields.number(buffer, "flushed");
        Object last = Fields.get(buffer, "tailEntry");
        Object entry = Fields.firstOf(buffer, "flushedEntry", "unflushedEntry");
        for (int steps = 0; entry != null; steps++) {
            long unsent = steps == 0 ? unsentOfFirst(entry) : Fields.number(entry, "total");
            long charge = Fields.number(entry, "pendingSize");
            Object message = Fields.get(entry, "msg");
            Object next = Fields.get(entry, "next");
            // An entry that has gone back to its pool may be in another channel's list by now.
            Object promise = Fields.get(entry, "promise");
            Object owner = Channels.ownerOf(promise);
            if (promise == null || (owner != null && owner != channel) || steps == Containers.MOST_STEPS) {
                return false;
            }
            (steps < flushedCount ? flushed : unflushed).add(unsent, charge);
            if (message != null && Sort.of(message) != Sort.BUFFER && unsent > charge) {
                files.add(unsent, charge);
            }
            entry = entry == last ? null : next;
        }
        return true;
    }
}
