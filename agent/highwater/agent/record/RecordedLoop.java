package highwater.agent.record;

import highwater.agent.look.Activity;
import highwater.agent.look.Containers;
import highwater.agent.look.Fields;
import highwater.agent.look.Loops;
import highwater.agent.look.Scales;
import highwater.agent.look.Task;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Function;

/** Turns the hooks of one executor into its events. The tasks of channels that are not chosen have no channel. */
final class RecordedLoop {
    /** How far from the front a task is looked for. Racing threads swap only neighbours. */
    private static final int NEIGHBOURS = 64;

    /** Stands for a task, which is known again by its identity hash. */
    static final class Ticket {
        int hash;
        int id;
        int channel;
        int message;
        String label;
        String offeredBy;
        boolean isWrite;
        boolean isLazy;
        long size;
        long weight;
        boolean isTold;
    }

    private final String name;
    private final Journal journal;
    private final Messages messages;
    private final Function<Object, RecordedChannel> chosen;
    private final Scales scales = new Scales();
    private final Deque<Ticket> queue = new ArrayDeque<>();
    private long unlisted;
    private Ticket running;
    private boolean isAsleep;
    /** The thread whose task has called it out of its sleep, or null. */
    private String waker;

    RecordedLoop(Journal journal, Messages messages, Function<Object, RecordedChannel> chosen, Object executor) {
        this.journal = journal;
        this.messages = messages;
        this.chosen = chosen;
        name = journal.names.ofExecutor(executor);
    }

    /** For a checkpoint. A long queue is given as a number. Returns whether it has listed the tasks. */
    boolean state(Teller teller, Object executor) {
        long[] count = {0};
        boolean isKnown = Containers.forEach(Fields.get(executor, "taskQueue"), task -> count[0]++);
        boolean isListed = isKnown && journal.hasRoomToList(count[0]);
        Thread thread = Loops.threadOf(executor);
        Activity activity = thread != Thread.currentThread() ? new Activity(thread) : null;
        isAsleep = activity != null && activity.isAsleep();
        unlisted = isListed ? 0 : count[0];
        running = null;
        queue.clear();
        teller.tell(Kind.LOOP_FOUND, name, isKnown ? unlisted : Teller.UNKNOWN, isAsleep);
        if (activity != null && !isAsleep) {
            activity.tellPlace(teller.on(name));
        }
        if (isListed) {
            Containers.forEach(Fields.get(executor, "taskQueue"), task -> tellQueued(teller, offer(task, null)));
        }
        return isListed;
    }

    /** It is in line from now on, since the loop may take it before the offer returns. */
    Ticket offer(Object runnable, String thread) {
        Ticket ticket = ticketFor(runnable);
        ticket.offeredBy = thread;
        queue.add(ticket);
        waker = waker == null && isAsleep && !ticket.isLazy ? thread : waker;
        return ticket;
    }

    void answer(Ticket ticket, boolean isTaken) {
        if (isTaken) {
            tellQueued(journal.here(false), ticket);
        } else {
            queue.removeLastOccurrence(ticket);
            about(journal.here(false), ticket).tell(Kind.TASK_REJECTED, name, ticket.label);
        }
    }

    void start(Object runnable, Errand errand) {
        finish();
        if (runnable == null) {
            return;
        }
        wake();
        running = unlisted-- > 0 ? null : takeTicketOf(runnable);
        if (running == null) {
            running = ticketFor(runnable);
        } else {
            tellQueued(journal.now().on(running.offeredBy != null ? running.offeredBy : ""), running);
        }
        errand.message = running.message;
        errand.isResumingWrite = running.isWrite && running.channel != 0;
        about(journal.here(false), running).tell(Kind.TASK_STARTED, name, running.label);
    }

    void finish() {
        if (running != null) {
            about(journal.now().on(name), running).tell(Kind.TASK_FINISHED, name, running.label);
            running = null;
        }
    }

    void sleep() {
        finish();
        journal.now().on(name).tellIf(!isAsleep, Kind.LOOP_ASLEEP, name);
        isAsleep = true;
        waker = null;
    }

    /** Also for any sign of life: a loop that fell asleep before it had its hooks wakes without one. */
    void wake() {
        if (isAsleep) {
            journal.now().on(waker != null ? waker : name).tell(Kind.LOOP_WOKEN, name, waker != null);
            isAsleep = false;
        }
    }

    private Ticket takeTicketOf(Object runnable) {
        Iterator<Ticket> tickets = queue.iterator();
        for (int place = 0; place < NEIGHBOURS && tickets.hasNext(); place++) {
            Ticket ticket = tickets.next();
            if (ticket.hash == System.identityHashCode(runnable)) {
                tickets.remove();
                return ticket;
            }
        }
        return null;
    }

    private Ticket ticketFor(Object runnable) {
        Task task = new Task(runnable);
        RecordedChannel channel = task.channel != null ? chosen.apply(task.channel) : null;
        Ticket ticket = new Ticket();
        ticket.hash = System.identityHashCode(runnable);
        ticket.id = journal.nextId();
        ticket.label = task.label();
        ticket.isWrite = task.isWrite;
        ticket.isLazy = task.isWrite && !task.flushes;
        if (channel != null) {
            ticket.channel = channel.id;
            ticket.message = task.isWrite ? messages.of(Fields.get(runnable, "promise")) : 0;
            ticket.size = task.charge + (task.flushes ? Integer.MIN_VALUE : 0);
            ticket.weight = task.isWrite ? scales.weigh(task.message) : 0;
        }
        return ticket;
    }

    private void tellQueued(Teller teller, Ticket ticket) {
        if (!ticket.isTold) {
            ticket.isTold = true;
            Teller its = about(teller, ticket);
            boolean isChosenWrite = ticket.isWrite && ticket.channel != 0;
            its.tellIf(isChosenWrite && ticket.weight >= 0, Kind.MESSAGE_WEIGHED, ticket.weight);
            its.tellIf(isChosenWrite, Kind.TASK_SIZED, ticket.size, 0);
            its.tell(Kind.TASK_QUEUED, name, ticket.label, ticket.isLazy);
        }
    }

    private static Teller about(Teller teller, Ticket ticket) {
        return teller.in(ticket.channel).of(ticket.id, ticket.message);
    }
}
