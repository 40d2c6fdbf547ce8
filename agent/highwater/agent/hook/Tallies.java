package highwater.agent.hook;

import highwater.agent.look.Channels;
import highwater.agent.look.Fields;
import highwater.agent.look.WeakTable;
import highwater.agent.trace.CallStack;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Counts for the channels and loops that are followed: what a sample cannot see, because it happens in between. */
public final class Tallies {
    /** Each look allows so many more stacks to be taken. A stack costs a writer some microseconds. */
    private static final int STACKS_FOR_SUSPECTS = 400;
    private static final int STACKS_FOR_ANY = 100;

    /** Only its own thread writes to it. */
    private static final class LoopTally {
        volatile long turns;
        Tally reading;
        long round;
    }

    static volatile boolean isFollowing;
    static volatile boolean hasFailed;
    static volatile long alarmLevel = Long.MAX_VALUE;

    private static final Object LOCK = new Object();
    private static volatile WeakTable<Tally> channels = new WeakTable<>();
    private static volatile WeakTable<LoopTally> loops = new WeakTable<>();
    private static volatile Thread alarmed;
    private static volatile int stacksTaken;
    private static List<Runnable> stacksToName = new ArrayList<>();
    private static int counters;

    private Tallies() {}

    /** Nothing is counted but between these two, so at rest a hook looks nothing up. */
    public static synchronized void begin() {
        counters++;
        isFollowing = true;
        Hooks.reconsider();
    }

    public static synchronized void end() {
        if (--counters == 0) {
            isFollowing = false;
            Hooks.reconsider();
            channels = new WeakTable<>();
            loops = new WeakTable<>();
            nameWriters();
            hasFailed = false;
        }
    }

    public static Tally follow(Object channel) {
        return channels.getOrAdd(channel, Tally::new);
    }

    /** How often the loop has been through its tasks, since this was first asked. */
    public static long turnsOf(Thread loop) {
        return loops.getOrAdd(loop, LoopTally::new).turns;
    }

    /** If not, a hook has failed, and the counts may be short. */
    public static boolean areSound() {
        return !hasFailed;
    }

    /** This thread is unparked, once, when some channel's pending bytes pass {@code level}. It is then to begin. */
    public static void setAlarm(long level) {
        alarmed = Thread.currentThread();
        alarmLevel = level;
        Hooks.reconsider();
    }

    public static boolean isAlarmSet() {
        return alarmLevel != Long.MAX_VALUE;
    }

    /** Does the slow half of sampling the writers, off their threads. */
    public static void nameWriters() {
        List<Runnable> work;
        synchronized (LOCK) {
            work = stacksToName;
            stacksToName = new ArrayList<>();
            stacksTaken = 0;
        }
        work.forEach(Runnable::run);
    }

    static void at(Point point, Object channel, Object subject, long number) {
        Tally tally = channel != null ? channels.get(channel) : null;
        if (tally != null) {
            count(point, tally, subject, number);
        } else if (point == Point.TASKS_RUN || point == Point.READ_COMPLETE) {
            moveOn(null);
        }
    }

    static void charged(Object channel, Object buffer, long pending) {
        if (pending > alarmLevel) {
            alarmLevel = Long.MAX_VALUE;
            isFollowing = true;
            Hooks.reconsider();
            Tally tally = follow(channel);
            tally.isSuspect = true;
            sampleWriter(tally);
            LockSupport.unpark(alarmed);
        }
        LoopTally loop = loops.get(Thread.currentThread());
        Tally tally = loop != null && loop.reading != null ? channels.get(channel) : null;
        if (tally != null && Fields.number(buffer, "unwritable") != 0) {
            tally.addReply(loop.reading, loop.round, pending);
        }
    }

    private static void count(Point point, Tally tally, Object subject, long number) {
        if (point == Point.WRITE_CALLED) {
            if (tally.isWriteToBeSampled()) {
                sampleWriter(tally);
            }
        } else if (point == Point.MESSAGE_ADDED) {
            tally.addMessage(number);
        } else if (point == Point.ENTRY_PROGRESSED) {
            tally.sent += number;
        } else if (point == Point.FLUSH_ARRIVED) {
            tally.flushArrives();
        } else if (point == Point.HANDLER_ENTERED && tally.isSuspect) {
            tally.flushEnters(Channels.handlerName(subject));
        } else if (point == Point.WORD_CHANGED && Fields.number(subject, "unwritable") == 0) {
            tally.becomeWritable();
        } else if (point == Point.MESSAGE_READ) {
            tally.peerAnswers();
            moveOn(tally);
        } else if (point == Point.READ_COMPLETE) {
            moveOn(null);
        }
    }

    private static void moveOn(Tally reading) {
        LoopTally loop = loops.get(Thread.currentThread());
        if (loop != null) {
            loop.turns++;
            loop.round = loop.reading == reading ? loop.round : loop.turns;
            loop.reading = reading;
        }
    }

    private static void sampleWriter(Tally tally) {
        int budget = tally.isSuspect ? STACKS_FOR_SUSPECTS : STACKS_FOR_ANY;
        if (stacksTaken >= budget) {
            return;
        }
        Throwable here = new Throwable();
        synchronized (LOCK) {
            stacksTaken++;
            stacksToName.add(() -> {
                CallStack writer = CallStack.of(here.getStackTrace()).writer();
                if (!writer.isEmpty()) {
                    tally.addWriter(writer);
                }
            });
        }
    }
}
