package highwater.agent.record;

import highwater.agent.look.Channels;
import highwater.agent.look.CountedQueues;
import highwater.agent.look.Fields;
import highwater.agent.look.Loops;
import highwater.agent.look.WeakTable;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * What the trace knows of the counted queues in one channel's handlers. They have no hooks: when the channel's count
 * changes and no entry is the cause, each queue's own count tells whether it is.
 */
final class RecordedQueues {
    /** A queue that is longer when the recording begins is followed only once it has been empty. */
    private static final int MOST_WRITES_MET = 10_000;

    private static final class Write {
        long bytes;
        long charge;

        Write(long bytes, long charge) {
            this.bytes = bytes;
            this.charge = charge;
        }
    }

    /** The writes of one queue that are not yet refunded, oldest first. removeAndWriteAll forgets them sooner. */
    private static final class Ledger {
        final int handler;
        final Thread thread;
        final Deque<Write> writes = new ArrayDeque<>();
        long knownBytes;
        long unweighed;
        long charge;
        long lastOwnCount;

        Ledger(int handler, Thread thread) {
            this.handler = handler;
            this.thread = thread;
        }

        void open(Object queue) {
            lastOwnCount = CountedQueues.chargeOf(queue);
            CountedQueues.forEachWrite(queue, (bytes, itsCharge) -> {
                if (writes.size() < MOST_WRITES_MET) {
                    add(bytes, itsCharge);
                }
            });
            if (charge != lastOwnCount) {
                refund(charge);
            }
        }

        /** False if the change is not this queue's. */
        boolean book(Object queue, long change) {
            long ownCount = CountedQueues.chargeOf(queue);
            boolean isIts = ownCount >= 0 && charge + change >= ownCount && (change < 0 || ownCount - lastOwnCount == change);
            lastOwnCount = ownCount;
            if (isIts && change > 0) {
                add(CountedQueues.weightOfNewest(queue, change), change);
            } else if (isIts) {
                refund(-change);
            }
            return isIts;
        }

        private void add(long bytes, long itsCharge) {
            writes.add(new Write(bytes, itsCharge));
            knownBytes += Math.max(bytes, 0);
            unweighed += bytes < 0 ? 1 : 0;
            charge += itsCharge;
        }

        private void refund(long amount) {
            long left = amount;
            while (!writes.isEmpty() && writes.peek().charge <= left) {
                Write oldest = writes.remove();
                left -= oldest.charge;
                knownBytes -= Math.max(oldest.bytes, 0);
                unweighed -= oldest.bytes < 0 ? 1 : 0;
            }
            // A coalescing queue gives out bytes, and may stop in the middle of a buffer.
            if (left > 0) {
                writes.element().charge -= left;
                writes.element().bytes -= left;
                knownBytes -= left;
            }
            charge -= amount;
        }
    }

    private final ToIntFunction<Object> numberOfContext;
    private final WeakTable<Ledger> ledgers = new WeakTable<>();

    RecordedQueues(ToIntFunction<Object> numberOfContext) {
        this.numberOfContext = numberOfContext;
    }

    /** For a checkpoint, which tells what they hold by itself. */
    void meet(Object channel) {
        findQueues(channel);
        ledgers.forEach((queue, ledger) -> ledger.open(queue));
    }

    /** Whether a queue has made this change to the channel's count. If so, it tells what its handler holds now. */
    boolean explain(long change, Object channel, Supplier<Teller> teller) {
        if (change > 0) {
            findQueues(channel);
        }
        List<Ledger> payers = new ArrayList<>();
        ledgers.forEach((queue, ledger) -> {
            if (payers.isEmpty() && ledger.thread == Thread.currentThread() && ledger.book(queue, change)) {
                payers.add(ledger);
            }
        });
        payers.forEach(payer -> tellHoldings(payer.handler, teller.get()));
        return !payers.isEmpty();
    }

    private void findQueues(Object channel) {
        for (Object context : Channels.contextsOf(channel)) {
            for (Object queue : CountedQueues.ownedBy(Fields.get(context, "handler"), channel)) {
                ledgers.getOrAdd(queue,
                        () -> new Ledger(numberOfContext.applyAsInt(context), Loops.threadOf(Channels.executorOf(context))));
            }
        }
    }

    private void tellHoldings(int handler, Teller teller) {
        List<Ledger> its = new ArrayList<>();
        ledgers.forEach((queue, ledger) -> {
            if (ledger.handler == handler) {
                its.add(ledger);
            }
        });
        boolean isWeighed = its.stream().allMatch(ledger -> ledger.unweighed == 0);
        teller.of(handler).tell(Kind.HANDLER_HOLDS, its.stream().mapToLong(ledger -> ledger.writes.size()).sum(),
                isWeighed ? its.stream().mapToLong(ledger -> ledger.knownBytes).sum() : Teller.UNKNOWN,
                its.stream().mapToLong(ledger -> ledger.charge).sum());
    }
}
