package highwater.agent.hook;

/** What the woven code calls. None of these can throw, and at rest each is one comparison. */
public final class Hooks {
    private static final long ALWAYS = Long.MIN_VALUE;

    private static volatile Observer observer;
    /** The pending bytes above which a hook has work to do. */
    private static volatile long threshold = Long.MAX_VALUE;

    private Hooks() {}

    /** False if there is one already. */
    public static synchronized boolean observe(Observer newcomer) {
        observer = observer != null ? observer : newcomer;
        reconsider();
        return observer == newcomer;
    }

    public static void stopObserving() {
        observer = null;
        reconsider();
    }

    static synchronized void reconsider() {
        threshold = observer != null || Tallies.isFollowing ? ALWAYS : Tallies.alarmLevel;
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
        if (threshold == ALWAYS) {
            tally(subject, number, point, owner);
        }
    }

    /** After each change of a channel's pending bytes, on the thread that made it. */
    public static void counted(long change, long pending, Object buffer, Object channel) {
        if (pending > threshold) {
            count(change, pending, buffer, channel);
        }
    }

    private static void tally(Object subject, long number, int point, Object owner) {
        try {
            if (Tallies.isFollowing) {
                Tallies.at(Point.ALL[point], owner, subject, number);
            }
        } catch (Throwable failure) {
            Tallies.hasFailed = true;
        }
        at(subject, number, point, owner);
    }

    private static void count(long change, long pending, Object buffer, Object channel) {
        try {
            if (change > 0) {
                Tallies.charged(channel, buffer, pending);
            }
        } catch (Throwable failure) {
            Tallies.hasFailed = true;
        }
        at(buffer, change, Point.COUNT_CHANGED.ordinal(), channel);
    }
}
