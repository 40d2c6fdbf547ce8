package highwater.schedule;

/** One thread of a world, as the scheduler sees it. */
final class Actor {
    final String name;
    final int index;
    final Thread thread;
    /** Null once it has begun. */
    Runnable body;
    /** Null once it has finished. */
    Move next = new Move("starts").toldAs(() -> "");
    /** Where it stands in woven code, as in "Gate.java:12"; or empty. */
    String site = "";
    /** The turn in which it last asked a channel whether it is writable, or woke from a wait. */
    long lastLook;
    boolean isTimedOut;
    /** Whether a timeout has ended a wait of its own since a timer last ran. */
    boolean hasHadItsTimeout;
    /** LockSupport's. */
    boolean hasPermit;

    Actor(String name, int index, Thread thread, Runnable body) {
        this.name = name;
        this.index = index;
        this.thread = thread;
        this.body = body;
    }

    boolean isReady() {
        return next != null && (isTimedOut || next.isPossible.getAsBoolean());
    }

    boolean isStuck() {
        return next != null && !next.isIdle && !isReady();
    }
}
