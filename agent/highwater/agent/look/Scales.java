package highwater.agent.look;

import highwater.agent.trace.Teller;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Weighs the messages of one queue, by the indexes of buffers and the lengths of arrays. It reads no content. */
public final class Scales {
    private static final int DEEPEST = 4;
    private static final int MOST_PARTS = 256;

    // What a message has in common with the one before it, such as a schema, is not its own weight.
    private Set<Object> previous = Collections.emptySet();
    private Set<Object> current = Collections.emptySet();

    /** Teller.UNKNOWN for an object in which no buffer or array is found. */
    public long weigh(Object message) {
        if (Sort.of(message) == Sort.BUFFER || Sort.of(message) == Sort.FILE || message == null) {
            return sizeOf(message);
        }
        if (Fields.nameOf(message).contains("Chunked")) {
            return 0;  // It has yet to make its bytes.
        }
        for (Object content : Fields.referencesOf(message)) {
            if (Sort.of(content) == Sort.BUFFER) {
                return sizeOf(content);
            }
        }
        previous = current;
        current = Collections.newSetFromMap(new IdentityHashMap<>(8));
        return weighParts(message, DEEPEST);
    }

    /** What is left to send of a buffer or a file region. Teller.UNKNOWN for all else. */
    public static long sizeOf(Object message) {
        if (Sort.of(message) == Sort.FILE) {
            return Fields.number(message, "count") - Fields.asNumber(Fields.firstOf(message, "transferred", "transfered"));
        }
        if (Sort.of(message) != Sort.BUFFER) {
            return Teller.UNKNOWN;
        }
        Object wrapped = Fields.firstOf(message, "wrapped", "buf");
        return Sort.of(wrapped) == Sort.BUFFER ? sizeOf(wrapped)
                : Math.max(Fields.number(message, "writerIndex") - Fields.number(message, "readerIndex"), 0);
    }

    /** In the words of the trace format. */
    public static String formOf(Object message) {
        if (Sort.of(message) != Sort.BUFFER) {
            return Sort.of(message) == Sort.FILE ? "file" : "object";
        }
        Object inner = Fields.firstOf(message, "wrapped", "buf", "rootParent", "buffer");
        if (Sort.of(inner) == Sort.BUFFER) {
            return formOf(inner);
        }
        String name = Fields.nameOf(message);
        return name.contains("Composite") ? "composite" : name.contains("Heap") ? "heap" : "direct";
    }

    private long weighParts(Object part, int depth) {
        if (!current.add(part) || previous.contains(part)) {
            return part.getClass().isArray() || depth == DEEPEST ? 0 : Teller.UNKNOWN;
        }
        Sort sort = Sort.of(part);
        if (part.getClass().isArray() && sort != Sort.CONTAINER) {
            return (long) Array.getLength(part) * widthOf(part.getClass().getComponentType());
        }
        if (depth == 0 || (sort != Sort.OTHER && sort != Sort.CONTAINER)) {
            return sizeOf(part);
        }
        long sum = Teller.UNKNOWN;
        for (Object inner : partsOf(part)) {
            long weight = current.size() < MOST_PARTS ? weighParts(inner, depth - 1) : Teller.UNKNOWN;
            sum = weight < 0 ? sum : Math.max(sum, 0) + weight;
        }
        return sum;
    }

    static List<Object> partsOf(Object object) {
        if (Sort.of(object) != Sort.CONTAINER) {
            return Fields.referencesOf(object);
        }
        List<Object> elements = new ArrayList<>();
        Containers.forEachUpTo(MOST_PARTS, object, elements::add);
        return elements;
    }

    private static int widthOf(Class<?> type) {
        if (type == long.class || type == double.class) {
            return 8;
        }
        return type == int.class || type == float.class ? 4 : type == char.class || type == short.class ? 2 : 1;
    }
}
