package highwater.agent.trace;

import java.util.Locale;

/** The kinds of event that the agent writes, each with its keys. docs/trace-format.md describes them. */
public enum Kind {
    STEP("text"),
    VALUE_NOTED("name", "text", "wrong"),
    RECORDER_NOTED("text", "warns"),
    CHECKPOINT_BEGAN("whole"),
    CHECKPOINT_ENDED,
    GAP("events"),
    TIME_PASSED,
    MEMORY_LIMIT_SET("bytes"),

    LOOP_FOUND("executor", "tasks", "asleep"),
    TURNS_FOUND("executor", "turns"),
    THREAD_FOUND,
    WAIT_BEGAN("cause", "timed"),
    WAIT_ENDED,
    THREAD_ENDED,
    LOCK_WANTED,
    LOCK_TAKEN,
    LOCK_RELEASED,
    SIGNAL_SENT("woken"),
    WRITABILITY_CHECKED("writable"),

    CHANNEL_FOUND("executor", "entry_overhead", "task_overhead"),
    CHANNEL_NAMED("name", "local", "remote"),
    CHANNEL_LISTENS,
    CHANNEL_ACCEPTED("listener"),
    BYTES_FOUND("place", "messages", "bytes"),
    CHARGE_FOUND("place", "bytes"),
    BACKLOG_FOUND("tasks", "largest", "steady"),
    FILES_FOUND("messages", "bytes"),
    HOLDING_FOUND("name", "messages", "bytes"),
    OUTPUT_FOUND("sent", "spins_used"),
    FLUSHES_FOUND("swallowed", "lone", "lone_bytes"),
    REPLIES_FOUND("rounds", "writes", "bytes"),
    WRITER_FOUND("writes"),

    MARKS_SET("low", "high"),
    SPIN_COUNT_SET("count"),
    AUTO_READ_SET("on"),
    HANDLER_ADDED("name", "after", "executor"),
    HANDLER_REMOVED,
    HANDLER_HOLDS("messages", "bytes", "counted"),
    HANDLER_ENTERED("operation"),
    WRITE_CALLED("form", "bytes", "flush"),
    FLUSH_CALLED,
    CLOSE_CALLED,
    PROMISE_DONE("outcome"),

    MESSAGE_WEIGHED("bytes"),
    TASK_SIZED("new", "old"),
    TASK_QUEUED("executor", "label", "lazy"),
    TASK_REJECTED("executor", "label"),
    TASK_STARTED("executor", "label"),
    TASK_FINISHED("executor", "label"),
    LOOP_WOKEN("executor", "by_other_thread"),
    LOOP_ASLEEP("executor"),

    ENTRY_CREATED("form", "bytes", "charge"),
    ENTRY_NEXT_SET("new", "old"),
    ENTRY_PROGRESSED("new", "old"),
    ENTRY_CANCELLED,
    ENTRY_RECYCLED,
    FLUSHED_ENTRY_SET("new", "old"),
    UNFLUSHED_ENTRY_SET("new", "old"),
    TAIL_ENTRY_SET("new", "old"),
    FLUSHED_COUNT_SET("new", "old"),
    PENDING_CHANGED("new", "old"),
    UNWRITABLE_CHANGED("new", "old"),
    WRITABILITY_FIRED("posted"),
    BUFFER_DETACHED,

    SEND_BUFFER_SET("bytes"),
    PEER_READ("bytes", "held"),
    PEER_RESET,

    FLUSH_FORCED,
    WRITE_LOOP_BEGAN,
    OP_WRITE_SET("new", "old"),
    SOCKET_SENT("slices", "offered", "taken"),
    SOCKET_SENT_FILE("slices", "offered", "taken"),
    SOCKET_RECEIVED("bytes", "held", "waiting"),
    OUTPUT_SHUT_DOWN,
    SOCKET_CLOSED;

    final String word = name().toLowerCase(Locale.ROOT);
    final String[] keys;

    Kind(String... keys) {
        this.keys = keys;
    }
}
