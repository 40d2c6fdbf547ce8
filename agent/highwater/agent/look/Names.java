package highwater.agent.look;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** What one trace calls its threads and channels. It keeps none of them alive. */
public final class Names {
    private static final int MOST_THREADS = 2_000;

    private final WeakTable<String> threads = new WeakTable<>();
    private final Set<String> taken = new HashSet<>();
    private final WeakTable<Integer> channels = new WeakTable<>();
    private final Map<String, Integer> handlers = new HashMap<>();
    private final AtomicInteger lastChannel = new AtomicInteger();

    /** Two threads never get one name, unless there are thousands. */
    public synchronized String ofThread(Thread thread) {
        if (thread == null) {
            return "";
        }
        return taken.size() >= MOST_THREADS && threads.get(thread) == null ? "other threads" : threads.getOrAdd(thread, () -> {
            String given = thread.getName().isEmpty() ? "unnamed" : thread.getName();
            String name = given;
            for (int count = 2; !taken.add(name); count++) {
                name = given + " #" + count;
            }
            return name;
        });
    }

    public String ofExecutor(Object executor) {
        return ofThread(Loops.threadOf(executor));
    }

    /** A handler's number is to have one name in the whole trace, and to differ from its neighbours'. */
    public synchronized int ofHandler(int place, String name) {
        return handlers.computeIfAbsent(place + name, key -> handlers.size() + 1);
    }

    public int ofChannel(Object channel) {
        return channels.getOrAdd(channel, lastChannel::incrementAndGet);
    }
}
