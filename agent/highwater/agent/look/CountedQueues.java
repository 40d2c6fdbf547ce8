package highwater.agent.look;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** PendingWriteQueue and the coalescing queues of TLS and HTTP/2, which charge the channel for what they hold. */
final class CountedQueues {
    private static final int DEEPEST = 6;
    private static final int MOST_OBJECTS = 5_000;

    private CountedQueues() {}

    /** Null if it is no such queue. */
    static Load loadOf(Object queue) {
        Load load = new Load();
        if (Sort.of(queue) == Sort.WRITE_QUEUE) {
            Scales scales = new Scales();
            Containers.forEachNode(Fields.get(queue, "head"),
                    write -> load.add(scales.weigh(Fields.get(write, "msg")), Fields.number(write, "size")));
        } else if (Sort.of(queue) == Sort.BYTE_QUEUE) {
            boolean isCounted = Fields.get(queue, "tracker") != null;
            Containers.forEach(Fields.get(queue, "bufAndListenerPairs"), each -> {
                if (Sort.of(each) == Sort.BUFFER) {
                    load.add(Scales.sizeOf(each), isCounted ? Scales.sizeOf(each) : 0);
                }
            });
        } else {
            return null;
        }
        return load;
    }

    /** What HTTP/2's flow controller holds back, stream by stream. */
    static void addStreams(Object handler, Map<String, Load> shares) {
        Object encoder = Fields.get(handler, "encoder");
        for (int depth = 0; depth < DEEPEST && !Fields.has(encoder, "connection"); depth++) {
            encoder = Fields.get(encoder, "delegate");
        }
        Containers.forEach(Fields.get(encoder, "connection", "streamMap"), stream -> {
            Load load = new Load();
            Containers.forEach(Fields.get(stream, "properties", "values"),
                    state -> Containers.forEach(Fields.get(state, "pendingWriteQueue"), frame -> {
                        Load data = loadOf(Fields.get(frame, "queue"));
                        load.add(data != null ? data : new Load());
                    }));
            if (load.messages > 0) {
                shares.put("stream " + Fields.number(stream, "id"), load);
            }
        });
    }

    /** Looks for a channel's queues further in, beyond its handlers' own fields, and in its attributes. */
    static Load hiddenIn(Object channel) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> level = new ArrayList<>();
        Containers.forEach(Fields.get(channel, "attributes", "array") != null ? Fields.get(channel, "attributes", "array")
                : Fields.get(channel, "attributes"), level::add);
        for (Object context : Channels.contextsOf(channel)) {
            Object handler = Fields.get(context, "handler");
            if (handler != null && seen.add(handler) && Sort.of(handler) != Sort.HTTP2_HANDLER) {
                Fields.referencesOf(handler).forEach(value -> (isOne(value) ? seen : level).add(value));
            }
        }
        Load hidden = new Load();
        search(channel, level, seen, hidden, DEEPEST);
        return hidden;
    }

    private static void search(Object channel, List<Object> level, Set<Object> seen, Load hidden, int depth) {
        List<Object> below = new ArrayList<>();
        for (Object object : level) {
            if (seen.size() == MOST_OBJECTS || !seen.add(object)) {
                continue;
            }
            Sort sort = Sort.of(object);
            if (isOne(object)) {
                hidden.add(chargedBy(object) == channel ? loadOf(object) : new Load());
            } else if ((sort == Sort.OTHER || sort == Sort.CONTAINER) && below.size() < MOST_OBJECTS) {
                below.addAll(Scales.partsOf(object));
            }
        }
        if (depth > 1) {
            search(channel, below, seen, hidden, depth - 1);
        }
    }

    private static boolean isOne(Object object) {
        return Sort.of(object) == Sort.WRITE_QUEUE || Sort.of(object) == Sort.BYTE_QUEUE;
    }

    private static Object chargedBy(Object queue) {
        return Channels.ownerOf(Fields.firstOf(Fields.has(queue, "tracker") ? Fields.get(queue, "tracker") : queue, "pipeline", "buffer"));
    }
}
