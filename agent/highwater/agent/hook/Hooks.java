package highwater.agent.hook;

/** What the woven code calls. At rest each of these is a read or two of a static field, and none can throw. */
public final class Hooks {
    private static final int COUNT_CHANGED = Point.COUNT_CHANGED.ordinal();
    private static volatile Observer observer;

    private Hooks() {}

    /** False if there is one already. */
    public static synchronized boolean observe(Observer newcomer) {
        observer = observer != null ? observer : newcomer;
        return observer == newcomer;
    }

    public static void stopObserving() {
        observer = null;
    }

    public static void at(Object subject, long number, int point, Object owner) {
        Observer current = observer;
        if (current != null) {
            try {
                current.at(Point.ALL[point], owner, subject, number);
            } catch (Throwable failure) {
                current.hasFailed();
            }
        }
    }

    /** For the points that Tallies counts too. */
    public static void tallyAt(Object subject, long number, int point, Object owner) {
        try {
            if (Tallies.isFollowing) {
                Tallies.at(Point.ALL[point], owner, subject, number);
            }
        } catch (Throwable failure) {
            Tallies.hasFailed = true;
        }
        at(subject, number, point, owner);
    }

    /** After each change of a channel's pending bytes, on the thread that made it. */
    public static void counted(long change, long pending, int unwritable, Object buffer, Object channel) {
        try {
            if (change > 0 && (unwritable != 0 || pending > Tallies.alarmLevel)) {
                Tallies.overcharged(channel, pending, unwritable != 0);
            }
        } catch (Throwable failure) {
            Tallies.hasFailed = true;
        }
        at(buffer, change, COUNT_CHANGED, channel);
    }
}
