package highwater.agent.look;

/** The agent lives on the service's heap, and a service that is being looked at may have little left. */
public final class Headroom {
    /** Agent has the same figure, since it must decide before any other class is loaded. */
    private static final long RESERVE = 8 << 20;

    /** The agent would take the last of the heap. */
    public static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1;

        Exhausted() {
            super("it has less than 8 MB of heap free, which the agent could use up", null, false, false);
        }
    }

    private Headroom() {}

    /** Garbage counts as used, so there may be more. */
    public static long spareBytes() {
        Runtime jvm = Runtime.getRuntime();
        return jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() - RESERVE;
    }

    public static void expect() {
        if (spareBytes() < 0) {
            throw new Exhausted();
        }
    }
}
