package lesson16;

import highwater.schedule.Finding;

/** The rules, as a failure names them. */
final class Advice {
    static final String FLUSH = "The rows that the worker waits for can drain only if they were flushed.";
    static final String CLOSE = "A close fires no writability event, and leaves the channel unwritable for good. It needs a signal of "
            + "its own, from channelInactive, and the woken worker has to ask whether the channel is still active.";
    static final String SIGNAL =
            "Whenever the channel turns writable, signal the worker: a timeout or a sleep only hides a missing signal.";
    static final String ASK_AGAIN = "A signal says only that the channel may have changed. After every wait ask the channel again, "
            + "however often that takes, and return true only when it is writable.";
    static final String NEVER_GIVE_UP = "Return false only for a closed channel, however long the wait has been.";
    static final String MARKS = "Leave the marks alone: higher ones only make the race rarer.";
    private static final String UNDER_THE_LOCK = "Ask the channel while holding the lock that the signal needs, and keep that lock "
            + "until the wait begins.";

    private Advice() {}

    static String on(Finding finding) {
        if (finding.summary().contains("waits for the lock")) {
            return "A thread holds the lock while it waits for something that needs it.";
        }
        return switch (finding.kind()) {
            case LOST_WAKEUP -> "The signal came after the worker had found the channel unwritable, and before it began to wait. "
                    + UNDER_THE_LOCK;
            case NEEDS_TIMEOUT -> "A timeout or a sleep only hides a missing signal, and turns each hang into a delay.";
            case ENDLESS_RUN ->
                    "Wait for a signal, instead of asking again and again from a loop, a task that queues itself, or a timer. Waiting "
                    + "for a write will not do either: a rate limiter can hold a channel unwritable when all has been sent.";
            case DATA_RACE -> "A field that the worker and the event loop both use must be volatile, or be used only under one lock. "
                    + "Otherwise Java does not promise that one thread ever sees what the other has set.";
            case DEADLOCK -> "Under every schedule the worker must flush before it waits, and be signalled when the channel turns "
                    + "writable or is closed. " + UNDER_THE_LOCK + " If you use no lock, be ready to hear a signal before you ask.";
        };
    }
}
