package highwater.agent.record;

import highwater.agent.look.Fields;
import highwater.agent.look.WeakTable;

/** Numbers the writes. A write keeps its promise through encoders and queues, so the promise tells which it is. */
final class Messages {
    private final ThreadLocal<Errand> errands = ThreadLocal.withInitial(Errand::new);
    private final WeakTable<Integer> byPromise = new WeakTable<>();
    private int last;

    Errand errand() {
        return errands.get();
    }

    /** The promise of the write that this thread is about to call, or to hand to a handler. */
    void notePromise(Object promise) {
        Errand errand = errand();
        errand.hasVoidPromise = isVoid(promise);
        errand.hasNewPromise = !errand.hasVoidPromise && byPromise.get(promise) == null;
        errand.message = errand.hasVoidPromise ? errand.message : of(promise);
    }

    /** Whether that write is a new one. Those with the void promise are told apart only by who passes them on. */
    boolean isNew(boolean isPassedOn) {
        Errand errand = errand();
        boolean isNew = !errand.isResumingWrite && (errand.hasVoidPromise ? !isPassedOn : errand.hasNewPromise);
        errand.isResumingWrite = false;
        errand.message = isNew && errand.hasVoidPromise ? ++last : errand.message;
        return isNew;
    }

    int of(Object promise) {
        return isVoid(promise) ? errand().message : byPromise.getOrAdd(promise, () -> ++last);
    }

    private static boolean isVoid(Object promise) {
        return promise == null || Fields.nameOf(promise).equals("VoidChannelPromise");
    }
}
