package highwater.agent.sample;

import highwater.agent.hook.Tallies;
import highwater.agent.hook.Tally;
import highwater.agent.hook.Weaving;
import highwater.agent.look.Activity;
import highwater.agent.look.Channels;
import highwater.agent.look.Fields;
import highwater.agent.look.Glance;
import highwater.agent.look.Loops;
import highwater.agent.look.Names;
import highwater.agent.look.Netty;
import highwater.agent.look.SendQueues;
import highwater.agent.trace.Event;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Takes the samples of one trace. Each is a whole checkpoint, of the channels that matter or else of all. */
public final class Sampler {
    private static final int MOST_THAT_MATTER = 500;
    /** So many lone flushes since the last sample make a channel matter, though it holds nothing. */
    private static final int MANY_FLUSHES = 200;
    private static final int NAMES_IN_A_REMARK = 6;

    /** How closely to look. */
    public enum Depth {
        /** An idle loop is not stopped for its stack, and nothing is counted. */
        AT_REST,
        CLOSE,
        /** The same, and it tells of every channel. */
        FINAL
    }

    private final Weaving weaving;
    private final Names names = new Names();
    private Map<Integer, Long> lastLoneFlushes = new HashMap<>();

    public Sampler(Weaving weaving) {
        this.weaving = weaving;
    }

    /** Returns the most that one channel holds. */
    public long sample(Census census, Depth depth, Consumer<Event> sink) {
        Tallies.nameWriters();
        Teller teller = new Teller(sink, System.nanoTime());
        teller.tell(Kind.CHECKPOINT_BEGAN, true);
        census.loops.forEach((loop, tasks) -> tellLoop(teller, loop, tasks, depth));
        long most = tellChannels(teller, census, depth);
        if (depth == Depth.FINAL) {
            census.channels().stream().map(Netty::of).distinct().mapToLong(Netty::memoryLimit).filter(limit -> limit > 0).min()
                    .ifPresent(limit -> teller.tell(Kind.MEMORY_LIMIT_SET, limit));
            tellRemarks(teller, census);
        }
        teller.tell(Kind.CHECKPOINT_ENDED);
        return most;
    }

    private void tellLoop(Teller teller, Object loop, long tasks, Depth depth) {
        Thread thread = Loops.threadOf(loop);
        if (thread == null || (depth == Depth.AT_REST && tasks == 0)) {
            return;
        }
        String name = names.ofThread(thread);
        Activity activity = new Activity(thread);
        teller.tell(Kind.LOOP_FOUND, name, tasks, activity.isAsleep());
        long taken = Math.max(Fields.number(Fields.get(loop, "taskQueue"), "consumerIndex"), 0);
        teller.tellIf(depth != Depth.AT_REST && canCount(), Kind.TURNS_FOUND, name, Tallies.turnsOf(thread) + taken);
        activity.tell(teller.on(name));
    }

    private long tellChannels(Teller teller, Census census, Depth depth) {
        SendQueues kernel = new SendQueues();
        Map<Integer, Long> loneFlushes = new HashMap<>();
        long most = 0;
        int told = 0;
        for (Object channel : census.channels()) {
            Glance glance = census.glanceAt(channel);
            most = Math.max(most, glance.held());
            if (depth == Depth.AT_REST) {
                if (glance.held() > Channels.mark(channel, false) && told++ < MOST_THAT_MATTER) {
                    glance.tellAll(teller.in(names.ofChannel(channel)), names);
                }
                continue;
            }
            Tally tally = Tallies.follow(channel);
            int id = names.ofChannel(channel);
            tally.channel = id;
            tally.isSuspect = !glance.isIdle() || tally.loneFlushes() - lastLoneFlushes.getOrDefault(id, 0L) >= MANY_FLUSHES;
            loneFlushes.put(id, tally.loneFlushes());
            if (depth == Depth.FINAL || (tally.isSuspect && told++ < MOST_THAT_MATTER)) {
                tellChannel(teller.in(id), glance, tally);
                long inKernel = glance.hasFlushedEntries() ? kernel.of(channel) : Teller.UNKNOWN;
                teller.in(id).tellIf(inKernel >= 0, Kind.BYTES_FOUND, "kernel", 1, inKernel);
            }
        }
        lastLoneFlushes = loneFlushes;
        return most;
    }

    private void tellChannel(Teller teller, Glance glance, Tally tally) {
        glance.tellAll(teller, names);
        if (canCount()) {
            tally.tell(teller.of(glance.handlerNamed(tally.lastToFlush(), names)));
            tally.tellWriters(teller);
        }
    }

    private void tellRemarks(Teller teller, Census census) {
        census.remarks.forEach(remark -> teller.tell(Kind.RECORDER_NOTED, remark, true));
        weaving.failures().forEach(failure ->
                teller.tell(Kind.RECORDER_NOTED, failure + ". So nothing was counted between the samples.", true));
        Set<String> handlers = census.notLookedInto();
        teller.tellIf(!handlers.isEmpty(), Kind.RECORDER_NOTED,
                "These handlers also refer to objects that were not searched for buffers: "
                + handlers.stream().limit(NAMES_IN_A_REMARK).collect(Collectors.joining(", "))
                + (handlers.size() > NAMES_IN_A_REMARK ? ", and " + (handlers.size() - NAMES_IN_A_REMARK) + " more." : "."));
    }

    private boolean canCount() {
        return weaving.failures().isEmpty() && Tallies.areSound();
    }
}
