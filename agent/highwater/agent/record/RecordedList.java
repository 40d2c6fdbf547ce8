package highwater.agent.record;

import highwater.agent.look.Entries;
import highwater.agent.look.Fields;
import highwater.agent.look.Glance;
import highwater.agent.look.Load;
import highwater.agent.look.Scales;
import highwater.agent.look.WeakTable;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.ToIntFunction;

/**
 * What the trace knows of one outbound buffer's list. Each hook compares that with Netty's own fields and tells the
 * difference, so it does not matter how far an operation had got when the recording began.
 */
final class RecordedList {
    static final class Entry {
        final int id;
        final int message;
        long progress;

        Entry(int id, int message) {
            this.id = id;
            this.message = message;
        }
    }

    private static final Entry NONE = new Entry(0, 0);

    private final Journal journal;
    private final ToIntFunction<Object> messageOfPromise;
    private final WeakTable<Entry> entries = new WeakTable<>();
    /** A listener may remove further entries, before the one that called it is recycled. */
    private final Deque<Entry> leaving = new ArrayDeque<>();
    private Entry flushed = NONE;
    private Entry unflushed = NONE;
    private Entry tail = NONE;
    private long flushedCount;
    private long sentButNotCredited;

    RecordedList(Journal journal, ToIntFunction<Object> messageOfPromise) {
        this.journal = journal;
        this.messageOfPromise = messageOfPromise;
    }

    /** For a checkpoint. A long list is given as sums. */
    void state(Teller teller, Object channel, Object buffer) {
        Entries sums = Entries.of(channel, buffer);
        boolean isListed = sums != null && journal.hasRoomToList(sums.flushed.messages() + sums.unflushed.messages());
        Object entry = isListed ? Fields.firstOf(buffer, "flushedEntry", "unflushedEntry") : null;
        for (; entry != null && entries.get(entry) == null; entry = Fields.get(entry, "next")) {
            tail = create(teller, entry);
        }
        flushed = of(Fields.get(buffer, "flushedEntry"));
        unflushed = of(Fields.get(buffer, "unflushedEntry"));
        // Just after a store, the tail may be linked and not yet pointed at.
        tail = of(Fields.get(buffer, "tailEntry"));
        Object first = Fields.get(buffer, "flushedEntry");
        flushed.progress = first != null ? Fields.number(first, "total") - Entries.unsentOfFirst(first) : 0;
        flushedCount = Math.max(Fields.number(buffer, "flushed"), 0);
        teller.of(flushed.id, flushed.message).tellIf(flushed.progress > 0, Kind.ENTRY_PROGRESSED, flushed.progress, 0);
        teller.tell(Kind.FLUSHED_ENTRY_SET, flushed.id, 0);
        teller.tell(Kind.UNFLUSHED_ENTRY_SET, unflushed.id, 0);
        teller.tell(Kind.TAIL_ENTRY_SET, tail.id, 0);
        teller.tell(Kind.FLUSHED_COUNT_SET, flushedCount, 0);
        if (sums != null) {
            Glance.tellAt(teller, "unflushed", isListed ? new Load() : sums.unflushed);
            Glance.tellAt(teller, "flushed", isListed ? new Load() : sums.flushed);
        }
    }

    void catchUp(Teller teller, Object buffer) {
        Object last = Fields.get(buffer, "tailEntry");
        Entry newTail = last != null && entries.get(last) == null ? create(teller, last) : of(last);
        tail = follow(teller, Kind.TAIL_ENTRY_SET, tail, newTail);
        flushed = follow(teller, Kind.FLUSHED_ENTRY_SET, flushed, of(Fields.get(buffer, "flushedEntry")));
        unflushed = follow(teller, Kind.UNFLUSHED_ENTRY_SET, unflushed, of(Fields.get(buffer, "unflushedEntry")));
        long count = Fields.number(buffer, "flushed");
        teller.tellIf(count != flushedCount, Kind.FLUSHED_COUNT_SET, count, flushedCount);
        flushedCount = count;
    }

    /** A gathering write, whose bytes the entries then share out. Only NIO notes what it offered. */
    void sent(Teller teller, Object buffer, long bytes) {
        long slices = Fields.number(buffer, "nioBufferCount");
        teller.tellIf(bytes > 0, Kind.SOCKET_SENT, slices > 0 ? slices : Teller.UNKNOWN,
                slices > 0 ? Fields.number(buffer, "nioBufferSize") : Teller.UNKNOWN, bytes);
        sentButNotCredited = bytes;
    }

    void progress(Teller teller, Object buffer, long bytes) {
        if (bytes > sentButNotCredited) {
            Object entry = Fields.get(buffer, "flushedEntry");
            boolean isFile = !Scales.formOf(Fields.get(entry, "msg")).matches("direct|heap|composite");
            teller.tell(isFile ? Kind.SOCKET_SENT_FILE : Kind.SOCKET_SENT, isFile ? 0 : 1,
                    Fields.number(entry, "total") - flushed.progress, bytes);
        }
        sentButNotCredited = Math.max(sentButNotCredited - bytes, 0);
        teller.of(flushed.id, flushed.message).tell(Kind.ENTRY_PROGRESSED, flushed.progress + bytes, flushed.progress);
        flushed.progress += bytes;
    }

    void leave(Object entry) {
        leaving.push(of(entry));
    }

    /** The entry whose promise and charge are being dealt with. */
    Entry leaver() {
        return leaving.isEmpty() ? NONE : leaving.peek();
    }

    void recycle(Teller teller, Object entry) {
        Entry gone = entries.get(entry);
        if (gone != null) {
            leaving.remove(gone);
            entries.remove(entry);
            teller.of(gone.id, gone.message).tell(Kind.ENTRY_RECYCLED);
        }
    }

    /** One that was not listed gets its number when it is first spoken of. */
    Entry of(Object entry) {
        return entry == null ? NONE : entries.getOrAdd(entry, () -> new Entry(journal.nextId(), 0));
    }

    private Entry create(Teller teller, Object entry) {
        Entry created = entries.getOrAdd(entry,
                () -> new Entry(journal.nextId(), messageOfPromise.applyAsInt(Fields.get(entry, "promise"))));
        Teller its = teller.of(created.id, created.message);
        its.tell(Kind.ENTRY_CREATED, Scales.formOf(Fields.get(entry, "msg")),
                Fields.number(entry, "total"), Fields.number(entry, "pendingSize"));
        its.tellIf(Fields.flag(entry, "cancelled"), Kind.ENTRY_CANCELLED);
        its.of(tail.id).tellIf(tail != NONE, Kind.ENTRY_NEXT_SET, created.id, 0);
        return created;
    }

    private static Entry follow(Teller teller, Kind kind, Entry before, Entry now) {
        teller.tellIf(now != before, kind, now.id, before.id);
        return now;
    }
}
