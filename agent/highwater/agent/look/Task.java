package highwater.agent.look;

/** What one task in an executor's queue is for. */
public final class Task {
    private static final int DEEPEST = 3;

    /** Null if it names none. */
    public final Object channel;
    /** A WriteTask's, or a buffer that the task has captured; or else null. */
    public final Object message;
    public final boolean isWrite;
    public final boolean flushes;
    public final long charge;
    private final Object runnable;
    private final Object part;

    public Task(Object runnable) {
        this.runnable = runnable;
        isWrite = Sort.of(runnable) == Sort.WRITE_TASK;
        part = isWrite ? Fields.get(runnable, "ctx") : partOfChannelIn(runnable, DEEPEST);
        channel = Channels.ownerOf(part);
        message = isWrite ? Fields.get(runnable, "msg") : bufferIn(runnable);
        long size = isWrite ? Fields.number(runnable, "size") : 0;
        charge = size & Integer.MAX_VALUE;
        flushes = size < 0 || (isWrite && Fields.nameOf(runnable).endsWith("FlushTask"));
    }

    /** As the port calls the same task, or else by its class. */
    public String label() {
        if (isWrite) {
            return "write";
        }
        if (runnable == Fields.get(Fields.has(part, "invokeTasks") ? Fields.get(part, "invokeTasks") : part, "invokeFlushTask")) {
            return "flush";
        }
        if (runnable == Fields.get(part, "fireChannelWritabilityChangedTask")) {
            return "writability";
        }
        return Fields.has(runnable, "deadlineNanos") ? "timer" : Fields.nameOf(runnable);
    }

    /** Only what a closure has captured counts, and not all that a service's object can reach. */
    private static Object partOfChannelIn(Object closure, int depth) {
        for (Object captured : Fields.referencesOf(closure)) {
            if (Channels.ownerOf(captured) != null) {
                return captured;
            }
        }
        Object outer = Fields.firstOf(closure, "task", "this$1", "this$0");
        return depth > 1 && Sort.of(outer) == Sort.OTHER ? partOfChannelIn(outer, depth - 1) : null;
    }

    private static Object bufferIn(Object closure) {
        for (Object captured : Fields.referencesOf(closure)) {
            if (Sort.of(captured) == Sort.BUFFER || captured instanceof byte[]) {
                return captured;
            }
        }
        return null;
    }
}
