package highwater.schedule;

/** What went wrong under a schedule, in any lesson's terms. */
public record Finding(Kind kind, String summary) {
    public enum Kind {
        DEADLOCK("Deadlock"),
        /** A deadlock in which the signal came after the thread had last asked the channel, and before it began to wait. */
        LOST_WAKEUP("Lost wake-up"),
        NEEDS_TIMEOUT("Only a timeout ends the wait"),
        ENDLESS_RUN("Endless run"),
        /** Two threads are each about to use the same unguarded data, and one of them to change it. */
        DATA_RACE("Data race");

        private final String title;

        Kind(String title) {
            this.title = title;
        }
    }

    @Override
    public String toString() {
        return kind.title + ": " + summary + ".";
    }
}
