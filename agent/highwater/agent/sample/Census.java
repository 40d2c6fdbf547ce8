package highwater.agent.sample;

import highwater.agent.look.Channels;
import highwater.agent.look.Fields;
import highwater.agent.look.Glance;
import highwater.agent.look.Headroom;
import highwater.agent.look.Holdings;
import highwater.agent.look.Loops;
import highwater.agent.look.Queued;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The loops and channels that there are now. It holds them, so it must not outlive the look that made it. */
public final class Census {
    static final int MOST_CHANNELS = 100_000;
    private static final int STEPS_BETWEEN_CHECKS = 256;

    /** With the number of its tasks. */
    final Map<Object, Long> loops = new IdentityHashMap<>();
    private final List<Object> channels = new ArrayList<>();
    final Set<String> remarks = new TreeSet<>();
    private final Queued queued = new Queued();
    private final Holdings holdings = new Holdings();
    private int steps;

    /** It throws Headroom.Exhausted rather than fill the heap, as does each glance. */
    public Census() {
        Headroom.expect();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object loop : Loops.all()) {
            loops.put(loop, queued.addQueueOf(loop));
            if (!Loops.forEachChannel(loop, channel -> add(channel, seen))) {
                remarks.add("The channels of a " + Fields.nameOf(loop) + " cannot be listed: its transport is not recognised.");
            }
        }
        queued.channels().forEach(channel -> add(channel, seen));
        channels.forEach(holdings::meet);
    }

    public boolean isEmpty() {
        return channels.isEmpty() && remarks.isEmpty();
    }

    public List<Object> channels() {
        return channels;
    }

    /** The wanted connections that hold more than {@code least}, the fullest first. */
    public List<Object> fullest(Predicate<Object> isWanted, long least) {
        Map<Object, Long> held = new IdentityHashMap<>();
        channels.stream().filter(isWanted).filter(channel -> !Channels.listens(channel))
                .forEach(channel -> held.put(channel, glanceAt(channel).held()));
        return channels.stream().filter(channel -> held.getOrDefault(channel, least) > least)
                .sorted((one, other) -> Long.compare(held.get(other), held.get(one))).collect(Collectors.toList());
    }

    Glance glanceAt(Object channel) {
        keepHeadroom();
        return new Glance(channel, queued, holdings);
    }

    Set<String> notLookedInto() {
        return holdings.notLookedInto();
    }

    private void keepHeadroom() {
        if (++steps % STEPS_BETWEEN_CHECKS == 0) {
            Headroom.expect();
        }
    }

    private void add(Object channel, Set<Object> seen) {
        keepHeadroom();
        if (channels.size() == MOST_CHANNELS) {
            remarks.add("There are more than 100,000 channels. The rest were not looked at.");
        } else if (seen.add(channel)) {
            channels.add(channel);
        }
    }
}
