package highwater.agent.look;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** PendingWriteQueue and the coalescing queues of TLS and HTTP/2, which charge the channel for what they hold. */
public final class CountedQueues {
    public interface WriteVisitor {
        /** {@code bytes} may be Teller.UNKNOWN. */
        void visit(long bytes, long charge);
    }

    private static final int DEEPEST = 6;
    private static final int MOST_OBJECTS = 5_000;

    private CountedQueues() {}

    /** Those in the handler's own fields that charge this channel. */
    public static List<Object> ownedBy(Object handler, Object channel) {
        List<Object> queues = handler != null ? Fields.referencesOf(handler) : new ArrayList<>();
        queues.removeIf(each -> !isOne(each) || chargedBy(each) != channel);
        return queues;
    }

    /** What the queue itself says that it has charged. It takes no walk. */
    public static long chargeOf(Object queue) {
        return Fields.number(queue, Sort.of(queue) == Sort.WRITE_QUEUE ? "bytes" : "readableBytes");
    }

    /** What the write weighs that has just been added for this charge. */
    public static long weightOfNewest(Object queue, long charge) {
        return Sort.of(queue) == Sort.WRITE_QUEUE ? new Scales().weigh(Fields.get(queue, "tail", "msg")) : charge;
    }

    /** Oldest first. */
    public static void forEachWrite(Object queue, WriteVisitor visitor) {
        if (Sort.of(queue) == Sort.WRITE_QUEUE) {
            Scales scales = new Scales();
            Containers.forEachNode(Fields.get(queue, "head"),
                    write -> visitor.visit(scales.weigh(Fields.get(write, "msg")), Fields.number(write, "size")));
        } else {
            boolean isCounted = Fields.get(queue, "tracker") != null;
            Containers.forEach(Fields.get(queue, "bufAndListenerPairs"), each -> {
                if (Sort.of(each) == Sort.BUFFER) {
                    visitor.visit(Scales.sizeOf(each), isCounted ? Scales.sizeOf(each) : 0);
                }
            });
        }
    }

    /** Null if it is no such queue. */
    static Load loadOf(Object queue) {
        if (!isOne(queue)) {
            return null;
        }
        Load load = new Load();
        forEachWrite(queue, load::add);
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
