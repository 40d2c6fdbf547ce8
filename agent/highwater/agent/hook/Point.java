package highwater.agent.hook;

/**
 * The places in Netty that call Hooks.at. Each passes an owner, and some a subject or a number too. The owner is
 * the channel, unless a comment says otherwise.
 */
public enum Point {
    // AbstractChannelHandlerContext. The subject is the context.
    WRITE_CALLED,  // The number says whether to flush. MESSAGE_GIVEN and PROMISE_GIVEN come just before.
    MESSAGE_GIVEN,  // The subject is the message.
    PROMISE_GIVEN,  // The subject is the promise.
    FLUSH_CALLED,
    CLOSE_CALLED,
    HANDLER_ENTERED,  // The number is a place in Sites.OPERATIONS.
    PIPELINE_CHANGED,

    // ChannelOutboundBuffer
    MESSAGE_ADDED,  // The number is its size.
    FLUSH_ARRIVED,
    LIST_CHANGED,  // The subject is the buffer, as for the next five.
    TAIL_CHARGED,
    COUNT_CHANGED,  // The number is the change.
    WORD_CHANGED,
    BYTES_SENT,  // The number says how many.
    ENTRY_PROGRESSED,  // Likewise.
    ENTRY_CANCELLED,  // The subject is the entry, as for the next two.
    ENTRY_LEAVES,
    ENTRY_RECYCLED,
    ENTRY_REFUNDED,
    PROMISE_COMPLETED,  // The subject is the cause, or null.
    WRITABILITY_FIRED,  // The number says whether it is posted.

    // The transport
    BUFFER_DETACHED,
    SOCKET_CLOSED,
    OUTPUT_SHUT_DOWN,
    WRITE_LOOP_BEGAN,
    FLUSH_FORCED,
    INTEREST_CHANGED,
    OPTION_CHANGED,
    MESSAGE_READ,  // The subject is the message.
    READ_COMPLETE,

    // The owner is the executor, and the subject the task.
    TASK_OFFERED,
    TASK_ANSWERED,  // The number says whether it was taken.
    TIMER_DUE,

    // These have no owner: the thread tells which executor it is.
    TASK_TAKEN,  // The subject is the task, or null.
    TASKS_RUN,
    LOOP_SLEEPS,
    LOOP_WAKES;

    static final Point[] ALL = values();
}
