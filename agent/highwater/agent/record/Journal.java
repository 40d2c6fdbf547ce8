package highwater.agent.record;

import highwater.agent.look.Headroom;
import highwater.agent.look.Names;
import highwater.agent.trace.CallStack;
import highwater.agent.trace.Event;
import highwater.agent.trace.Teller;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** The events that are not yet in the file. All its users hold the recording's lock. */
final class Journal {
    private static final int MOST_EVENTS = 60_000;
    /** With room to spare, and for two lists: the one that fills, and the one that is being written. */
    private static final int BYTES_FOR_AN_EVENT = 1_500;
    /** A stack costs some microseconds and a few kilobytes, so most events of a busy channel go without. */
    private static final int STACKS_AT_ONCE = 2_000;
    private static final long NANOSECONDS_A_STACK = 500_000;

    final Names names = new Names();
    private final long room = Math.max(Math.min(MOST_EVENTS, Headroom.spareBytes() / BYTES_FOR_AN_EVENT), 2_000);
    private final LongSupplier clock;
    private List<Event> events = new ArrayList<>();
    private boolean hasLostEvents;
    private long lastTime;
    private int lastId;
    private long stacksPaidUntil = System.nanoTime() - STACKS_AT_ONCE * NANOSECONDS_A_STACK;

    Journal(LongSupplier clock) {
        this.clock = clock;
        lastTime = clock.getAsLong();
    }

    int nextId() {
        return ++lastId;
    }

    /** For what happens on this thread now. A call has the first claim on the stacks. */
    Teller here(boolean isCall) {
        long now = System.nanoTime();
        Teller teller = now().on(names.ofThread(Thread.currentThread()));
        stacksPaidUntil = Math.max(stacksPaidUntil - now, -STACKS_AT_ONCE * NANOSECONDS_A_STACK) + now;
        if (now - stacksPaidUntil < (isCall ? 1 : STACKS_AT_ONCE / 4) * NANOSECONDS_A_STACK) {
            return teller;
        }
        stacksPaidUntil += NANOSECONDS_A_STACK;
        Throwable where = new Throwable();
        return teller.at(() -> CallStack.of(where.getStackTrace()));
    }

    /** For statements, which happen on no thread. */
    Teller now() {
        return new Teller(this::add, clock.getAsLong());
    }

    boolean hasLostEvents() {
        return hasLostEvents;
    }

    /** Of the last event that was kept. */
    long lastTime() {
        return lastTime;
    }

    /** Whether a checkpoint may still list so many things one by one. */
    boolean hasRoomToList(long count) {
        return events.size() + 3 * count < room / 2;
    }

    List<Event> take() {
        List<Event> taken = events;
        events = new ArrayList<>();
        hasLostEvents = false;
        return taken;
    }

    private void add(Event event) {
        if (events.size() < room) {
            events.add(event);
            lastTime = event.time();
        } else {
            hasLostEvents = true;
        }
    }
}
