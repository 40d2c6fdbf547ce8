package highwater.agent.look;

import highwater.agent.trace.Teller;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** What waits in the executors' queues, by channel. */
public final class Queued {
    static final class Share {
        final Load load = new Load();
        final Scales scales = new Scales();
        /** Tasks that carry no message, such as flushes. */
        long others;
    }

    private static final Share NOTHING = new Share();

    private final Map<Object, Share> shares = new IdentityHashMap<>();

    /** Returns how many tasks it has, or Teller.UNKNOWN. */
    public long addQueueOf(Object executor) {
        long[] count = {0};
        boolean isKnown = Containers.forEach(Fields.get(executor, "taskQueue"), runnable -> {
            count[0]++;
            add(new Task(runnable));
        });
        return isKnown ? count[0] : Teller.UNKNOWN;
    }

    public Set<Object> channels() {
        return shares.keySet();
    }

    public Load loadOf(Object channel) {
        return of(channel).load;
    }

    Share of(Object channel) {
        return shares.getOrDefault(channel, NOTHING);
    }

    private void add(Task task) {
        if (task.channel == null) {
            return;
        }
        Share share = shares.computeIfAbsent(task.channel, channel -> new Share());
        if (task.message == null) {
            share.others++;
        } else {
            share.load.add(share.scales.weigh(task.message), task.charge);
        }
    }
}
