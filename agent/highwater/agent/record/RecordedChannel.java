package highwater.agent.record;

import highwater.agent.hook.Point;
import highwater.agent.hook.Sites;
import highwater.agent.look.Channels;
import highwater.agent.look.Fields;
import highwater.agent.look.Glance;
import highwater.agent.look.Holdings;
import highwater.agent.look.Queued;
import highwater.agent.look.Scales;
import highwater.agent.look.Sort;
import highwater.agent.look.WeakTable;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.List;

/** Turns the hooks of one channel into its events. It keeps numbers only: each hook brings the channel along. */
final class RecordedChannel {
    final int id;
    private final Journal journal;
    private final Messages messages;
    private final RecordedList list;
    private final RecordedQueues queues = new RecordedQueues(this::numberOf);
    private final WeakTable<Integer> handlers = new WeakTable<>();
    private List<Integer> pipeline = new ArrayList<>();
    private long sent;
    private long word;
    private long lowMark;
    private long highMark;
    private boolean readsByItself;
    private boolean wantsToWrite;

    /** {@code earlier} is what stood for it until this checkpoint, or null. */
    RecordedChannel(Journal journal, Messages messages, Object channel, RecordedChannel earlier) {
        this.journal = journal;
        this.messages = messages;
        id = journal.names.ofChannel(channel);
        list = new RecordedList(journal, messages::of);
        sent = earlier != null ? earlier.sent : 0;
    }

    /** For a checkpoint. */
    void state(Teller teller, Object channel) {
        Object buffer = Channels.outboundBuffer(channel);
        word = Math.max(Fields.number(buffer, "unwritable"), 0);
        lowMark = Channels.mark(channel, false);
        highMark = Channels.mark(channel, true);
        readsByItself = Channels.readsByItself(channel);
        wantsToWrite = Boolean.TRUE.equals(Channels.wantsToWrite(channel));
        Channels.contextsOf(channel).forEach(context -> pipeline.add(numberOf(context)));

        Glance glance = new Glance(channel, new Queued(), new Holdings());
        Glance.introduce(teller, channel, journal.names);
        glance.tellPipeline(teller, journal.names, this::numberOf);
        list.state(teller, channel, buffer);
        queues.meet(channel);
        glance.tellCounter(teller);
        teller.tell(Kind.SPIN_COUNT_SET, Fields.number(Fields.get(channel, "config"), "writeSpinCount"));
        teller.tell(Kind.OUTPUT_FOUND, sent, Teller.UNKNOWN);
    }

    void at(Point point, Object channel, Object subject, long number, Errand errand) {
        switch (point) {
            case MESSAGE_GIVEN:
                errand.form = Scales.formOf(subject);
                errand.bytes = Scales.sizeOf(subject);
                break;
            case PROMISE_GIVEN:
                messages.notePromise(subject);
                break;
            case WRITE_CALLED:
                write(subject, number != 0, errand);
                break;
            case FLUSH_CALLED:
            case CLOSE_CALLED:
                int operation = point == Point.FLUSH_CALLED ? Sites.FLUSH : Sites.CLOSE;
                if (!errand.passesOn(operation, id, handlers.get(subject))) {
                    journal.here(true).in(id).tell(point == Point.FLUSH_CALLED ? Kind.FLUSH_CALLED : Kind.CLOSE_CALLED);
                }
                break;
            case HANDLER_ENTERED:
                enter(channel, subject, (int) number, errand);
                break;
            case PIPELINE_CHANGED:
                catchUpWithPipeline(channel);
                break;
            case MESSAGE_READ:
                if (Sort.of(subject) == Sort.BUFFER) {
                    here().tell(Kind.SOCKET_RECEIVED, Scales.sizeOf(subject), Teller.UNKNOWN, Teller.UNKNOWN);
                }
                break;
            case OPTION_CHANGED:
                catchUpWithOptions(channel);
                break;
            default:
                inBuffer(point, channel, subject, number, errand);
        }
    }

    private void inBuffer(Point point, Object channel, Object subject, long number, Errand errand) {
        switch (point) {
            case LIST_CHANGED:
                list.catchUp(here(), subject);
                break;
            case COUNT_CHANGED:
                // Other threads count too, and may reach their hooks in another order. The last to come reads the truth.
                long pending = Fields.number(subject, "totalPendingSize");
                RecordedList.Entry payer = errand.takePayer();
                boolean isOfQueue = payer == null && queues.explain(number, channel, this::here);
                here().of(payer != null ? payer.id : 0, payer != null ? payer.message : isOfQueue ? 0 : errand.message)
                        .tell(Kind.PENDING_CHANGED, pending, pending - number);
                break;
            case WORD_CHANGED:
                long before = word;
                word = Fields.number(subject, "unwritable");
                if (word != before) {
                    here().tell(Kind.UNWRITABLE_CHANGED, word, before);
                }
                break;
            case BYTES_SENT:
                list.sent(here(), subject, number);
                break;
            case ENTRY_PROGRESSED:
                sent += number;
                list.progress(here(), subject, number);
                break;
            case ENTRY_CANCELLED:
                here().of(list.of(subject).id, list.of(subject).message).tell(Kind.ENTRY_CANCELLED);
                errand.payer = Fields.number(subject, "pendingSize") != 0 ? list.of(subject) : null;
                break;
            case TAIL_CHARGED:
                Object tail = Fields.get(subject, "tailEntry");
                errand.payer = Fields.number(tail, "pendingSize") != 0 ? list.of(tail) : null;
                break;
            case ENTRY_LEAVES:
                list.leave(subject);
                break;
            case ENTRY_REFUNDED:
                errand.payer = list.leaver();
                break;
            case ENTRY_RECYCLED:
                errand.payer = null;
                list.recycle(here(), subject);
                break;
            case PROMISE_COMPLETED:
                here().of(0, list.leaver().message).tell(Kind.PROMISE_DONE, outcomeOf(subject));
                break;
            case WRITABILITY_FIRED:
                here().tell(Kind.WRITABILITY_FIRED, number != 0);
                break;
            default:
                inTransport(point, channel);
        }
    }

    private void inTransport(Point point, Object channel) {
        Kind plain = point == Point.BUFFER_DETACHED ? Kind.BUFFER_DETACHED
                : point == Point.SOCKET_CLOSED ? Kind.SOCKET_CLOSED
                : point == Point.OUTPUT_SHUT_DOWN ? Kind.OUTPUT_SHUT_DOWN
                : point == Point.WRITE_LOOP_BEGAN ? Kind.WRITE_LOOP_BEGAN
                : point == Point.FLUSH_FORCED ? Kind.FLUSH_FORCED : null;
        if (plain != null) {
            here().tell(plain);
        }
        if (point == Point.INTEREST_CHANGED || point == Point.SOCKET_CLOSED) {
            boolean before = wantsToWrite;
            wantsToWrite = point == Point.INTEREST_CHANGED && Boolean.TRUE.equals(Channels.wantsToWrite(channel));
            if (wantsToWrite != before) {
                here().tell(Kind.OP_WRITE_SET, wantsToWrite, before);
            }
        }
    }

    /** Netty comes here again at each handler. Only the first time is a call. */
    private void write(Object context, boolean flushes, Errand errand) {
        boolean isPassedOn = errand.passesOn(Sites.WRITE, id, handlers.get(context));
        if (messages.isNew(isPassedOn)) {
            journal.here(true).in(id).of(0, errand.message).tell(Kind.WRITE_CALLED, errand.form, errand.bytes, flushes);
        }
    }

    private void enter(Object channel, Object context, int operation, Errand errand) {
        if (handlers.get(context) == null) {
            catchUpWithPipeline(channel);
        }
        Integer handler = handlers.get(context);
        if (handler != null) {
            errand.enter(operation, id, handler);
            here().of(handler, operation == Sites.WRITE ? errand.message : 0).tell(Kind.HANDLER_ENTERED, Sites.OPERATIONS.get(operation));
        }
    }

    private void catchUpWithPipeline(Object channel) {
        List<Integer> now = new ArrayList<>();
        for (Object context : Channels.contextsOf(channel)) {
            int handler = numberOf(context);
            if (!pipeline.contains(handler)) {
                here().of(handler).tell(Kind.HANDLER_ADDED, Channels.handlerName(context), now.isEmpty() ? 0 : now.get(now.size() - 1),
                        journal.names.ofExecutor(Channels.executorOf(context)));
            }
            now.add(handler);
        }
        pipeline.removeAll(now);
        pipeline.forEach(handler -> here().of(handler).tell(Kind.HANDLER_REMOVED));
        pipeline = now;
    }

    private void catchUpWithOptions(Object channel) {
        if (lowMark != Channels.mark(channel, false) || highMark != Channels.mark(channel, true)) {
            lowMark = Channels.mark(channel, false);
            highMark = Channels.mark(channel, true);
            here().tell(Kind.MARKS_SET, lowMark, highMark);
        }
        if (readsByItself != Channels.readsByItself(channel)) {
            readsByItself = !readsByItself;
            here().tell(Kind.AUTO_READ_SET, readsByItself);
        }
    }

    private int numberOf(Object context) {
        return handlers.getOrAdd(context, journal::nextId);
    }

    private Teller here() {
        return journal.here(false).in(id);
    }

    /** Only the class is looked at: the text of an exception may quote a payload. */
    private static String outcomeOf(Object cause) {
        if (cause == null) {
            return "ok";
        }
        return cause instanceof ClosedChannelException ? "closed"
                : Fields.nameOf(cause).endsWith("ShutdownException") ? "shutdown" : cause instanceof IOException ? "io" : "other";
    }
}
