package highwater.agent.record;

/** What one thread is in the middle of, from one hook to the next. */
final class Errand {
    // Of the write that is about to be called, or to enter a handler.
    String form = "object";
    long bytes;
    boolean hasNewPromise;
    boolean hasVoidPromise;

    int message;
    /** A WriteTask has begun. From 4.2 on, it calls write once more. */
    boolean isResumingWrite;
    /** The next change of the count is this entry's. */
    RecordedList.Entry payer;
    /** The task that it is putting into a queue. */
    RecordedLoop.Ticket offer;

    private int operation;
    private int channel;
    private int handler;

    void enter(int itsOperation, int itsChannel, int itsHandler) {
        operation = itsOperation;
        channel = itsChannel;
        handler = itsHandler;
        isResumingWrite = false;
    }

    /** Whether the handler that calls this operation is the one that has just been given it. */
    boolean passesOn(int itsOperation, int itsChannel, Integer itsHandler) {
        boolean isSo = operation == itsOperation && channel == itsChannel && itsHandler != null && handler == itsHandler;
        handler = 0;
        return isSo;
    }

    RecordedList.Entry takePayer() {
        RecordedList.Entry taken = payer;
        payer = null;
        return taken;
    }
}
