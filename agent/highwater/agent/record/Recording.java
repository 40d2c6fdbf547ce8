package highwater.agent.record;

import highwater.agent.hook.Hooks;
import highwater.agent.hook.Observer;
import highwater.agent.hook.Point;
import highwater.agent.look.Channels;
import highwater.agent.look.Loops;
import highwater.agent.look.Queued;
import highwater.agent.look.Sort;
import highwater.agent.look.WeakTable;
import highwater.agent.trace.CallStack;
import highwater.agent.trace.Event;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** Every event of a few channels, and of the executors that serve them. One lock puts the events in order. */
public final class Recording implements Observer {
    private static final int MOST_CHANNELS = 16;

    private final Journal journal;
    private final Messages messages = new Messages();
    private final Predicate<Object> isWanted;
    /** For each channel that has been seen, whether it is chosen. Hooks of the others take no lock. */
    private final WeakTable<Boolean> verdicts = new WeakTable<>();
    private final WeakTable<RigChannel> ofRig = new WeakTable<>();
    private volatile int chosenCount;
    private volatile WeakTable<RecordedChannel> channels = new WeakTable<>();
    private volatile WeakTable<RecordedLoop> loops = new WeakTable<>();
    private volatile boolean hasGap;

    /** A wanted channel is taken on when it first does something, for as long as there is room. */
    public Recording(Predicate<Object> isWanted, LongSupplier clock) {
        journal = new Journal(clock);
        this.isWanted = isWanted;
    }

    /** {@code first} are taken on now, since one that is stuck may never reach a hook. False if another is under way. */
    public synchronized boolean begin(List<Object> first) {
        first.stream().limit(MOST_CHANNELS).forEach(this::choose);
        if (!Hooks.observe(this)) {
            return false;
        }
        try {
            stateAll();
        } catch (RuntimeException | Error failure) {
            Hooks.stopObserving();
            throw failure;
        }
        return true;
    }

    /** Gives the events so far. If some were lost, it marks the gap and starts again from a checkpoint. */
    public synchronized List<Event> take() {
        boolean wasWhole = !hasGap;
        List<Event> events = takeTheLast();
        if (!wasWhole) {
            hasGap = false;
            stateAll();
        }
        return events;
    }

    /** The same, but it does not start again. */
    public synchronized List<Event> takeTheLast() {
        List<Event> events = journal.take();
        new Teller(events::add, journal.lastTime()).tellIf(hasGap, Kind.GAP, Teller.UNKNOWN);
        return events;
    }

    public synchronized long lastTime() {
        return journal.lastTime();
    }

    public synchronized void step(int number, String text) {
        journal.now().of(number).tell(Kind.STEP, text);
    }

    public synchronized void note(String name, String text) {
        journal.now().tell(Kind.VALUE_NOTED, name, text, false);
    }

    public synchronized void tellOfThread(Kind kind, Object channel, int subject, StackTraceElement[] stack, Object... values) {
        journal.now().on(journal.names.ofThread(Thread.currentThread())).in(channel == null ? 0 : journal.names.ofChannel(channel))
                .of(subject).at(() -> CallStack.of(stack)).tell(kind, values);
    }

    @Override
    public void hasFailed() {
        hasGap = true;
    }

    @Override
    public void at(Point point, Object owner, Object subject, long number) {
        if (hasGap) {
            return;
        }
        if (point.compareTo(Point.TASK_OFFERED) >= 0) {
            Thread thread = owner != null ? Loops.threadOf(owner) : Thread.currentThread();
            if (thread != null && loops.get(thread) != null) {
                onLoop(point, thread, subject, number);
            }
        } else if (isChosen(owner, point)) {
            onChannel(point, owner, subject, number);
        }
    }

    /** A channel is taken on only where no operation is half done, and only once it has its loop. */
    private boolean isChosen(Object channel, Point point) {
        Boolean verdict = verdicts.get(channel);
        boolean isBeginning = point == Point.MESSAGE_GIVEN || point == Point.FLUSH_CALLED || point == Point.CLOSE_CALLED
                || point == Point.MESSAGE_READ;
        if (verdict != null || !isBeginning || chosenCount >= MOST_CHANNELS) {
            return Boolean.TRUE.equals(verdict);
        }
        if (Sort.of(channel) != Sort.CHANNEL || Channels.listens(channel) || executorsOf(channel).isEmpty()) {
            return false;
        }
        return isWanted.test(channel) ? takeOn(channel) : verdicts.getOrAdd(channel, () -> false);
    }

    /** It is left out if there is no room for it. */
    public synchronized void takeOn(Object channel, RigChannel known) {
        ofRig.getOrAdd(channel, () -> known);
        if (Boolean.FALSE.equals(verdicts.get(channel))) {
            verdicts.remove(channel);  // A handler has written while it was being added.
        }
        takeOn(channel);
    }

    /** For what no hook can see. */
    public synchronized void tell(Object channel, Kind kind, Object... values) {
        if (channels.get(channel) != null && !hasGap) {
            journal.now().in(channels.get(channel).id).tell(kind, values);
        }
    }

    private synchronized boolean takeOn(Object channel) {
        if (verdicts.get(channel) == null && chosenCount < MOST_CHANNELS) {
            choose(channel);
            stateAll();
        }
        return verdicts.get(channel) != null;
    }

    private void choose(Object channel) {
        chosenCount++;
        journal.names.ofChannel(channel);
        verdicts.getOrAdd(channel, () -> true);
    }

    private synchronized void onChannel(Point point, Object channel, Object subject, long number) {
        RecordedLoop loop = loops.get(Thread.currentThread());
        if (loop != null) {
            loop.wake();
        }
        channels.get(channel).at(point, channel, subject, number, messages.errand());
        hasGap |= journal.hasLostEvents();
    }

    private synchronized void onLoop(Point point, Thread thread, Object task, long number) {
        RecordedLoop loop = loops.get(thread);
        Errand errand = messages.errand();
        if (point == Point.TASK_OFFERED) {
            errand.offer = loop.offer(task, journal.names.ofThread(Thread.currentThread()));
        } else if (point == Point.TASK_ANSWERED && errand.offer != null) {
            loop.answer(errand.offer, number != 0);
            errand.offer = null;
        } else if (point == Point.TIMER_DUE && task != null) {
            loop.answer(loop.offer(task, null), true);
        } else if (point == Point.TASK_TAKEN) {
            loop.start(task, errand);
        } else if (point == Point.TASKS_RUN) {
            loop.finish();
        } else if (point == Point.LOOP_SLEEPS) {
            loop.sleep();
        } else if (point == Point.LOOP_WAKES) {
            loop.wake();
        }
        hasGap |= journal.hasLostEvents();
    }

    /** A whole checkpoint. Each thread that reaches a hook meanwhile waits there, so little can move. */
    public synchronized void stateAll() {
        WeakTable<RecordedChannel> newChannels = new WeakTable<>();
        WeakTable<RecordedLoop> newLoops = new WeakTable<>();
        List<Object> chosen = new ArrayList<>();
        Set<Object> executors = Collections.newSetFromMap(new IdentityHashMap<>());
        verdicts.forEach((channel, isChosen) -> {
            if (isChosen) {
                chosen.add(channel);
                newChannels.getOrAdd(channel, () -> new RecordedChannel(journal, messages, channel, channels.get(channel)));
                executors.addAll(executorsOf(channel));
            }
        });
        for (Object executor : executors) {
            newLoops.getOrAdd(Loops.threadOf(executor), () -> new RecordedLoop(journal, messages, newChannels::get, executor));
        }
        channels = newChannels;
        loops = newLoops;
        if (chosen.isEmpty()) {
            return;
        }
        Teller teller = journal.now();
        teller.tell(Kind.CHECKPOINT_BEGAN, true);
        Queued all = new Queued();
        Queued unlisted = new Queued();
        for (Object executor : executors) {
            all.addQueueOf(executor);
            if (!newLoops.get(Loops.threadOf(executor)).state(teller, executor)) {
                unlisted.addQueueOf(executor);
            }
        }
        for (Object channel : chosen) {
            Teller its = teller.in(newChannels.get(channel).id);
            newChannels.get(channel).state(its, channel);
            if (ofRig.get(channel) != null) {
                ofRig.get(channel).state(its);
            }
            its.tell(Kind.BYTES_FOUND, "tasks", unlisted.loadOf(channel).messages(), unlisted.loadOf(channel).bytes());
            its.tell(Kind.CHARGE_FOUND, "tasks", all.loadOf(channel).charge());
        }
        teller.tell(Kind.CHECKPOINT_ENDED);
        hasGap |= journal.hasLostEvents();
    }

    private static List<Object> executorsOf(Object channel) {
        List<Object> executors = new ArrayList<>();
        for (Object context : Channels.contextsOf(channel)) {
            if (Loops.threadOf(Channels.executorOf(context)) != null) {
                executors.add(Channels.executorOf(context));
            }
        }
        return executors;
    }
}
