package highwater.agent.look;

import java.util.function.Consumer;

/**
 * Goes through a collection by its fields. An iterator would take locks, or throw when the owner changes it. As it
 * is, a racing owner can only make us miss an element, or see one that has just left.
 */
public final class Containers {
    /** No walk goes further, since a race can make a ring of any list. */
    public static final int MOST_STEPS = 5_000_000;

    private final Consumer<Object> visitor;
    private int elementsLeft;
    private int stepsLeft = 2 * MOST_STEPS;

    private Containers(int most, Consumer<Object> visitor) {
        this.elementsLeft = most;
        this.visitor = visitor;
    }

    /** Gives a queue's elements oldest first, and a map's values. False if it is of no sort that we know. */
    public static boolean forEach(Object container, Consumer<Object> visitor) {
        return forEachUpTo(MOST_STEPS, container, visitor);
    }

    static boolean forEachUpTo(int most, Object container, Consumer<Object> visitor) {
        return new Containers(most, visitor).walk(container, false);
    }

    /** For nodes that are linked by a field "next". */
    static void forEachNode(Object first, Consumer<Object> visitor) {
        Containers walk = new Containers(MOST_STEPS, visitor);
        walk.inChain(first, walk::give);
    }

    private boolean walk(Object container, boolean wantsKeys) {
        Object slots = container instanceof Object[] ? container
                : Fields.firstOf(container, "elements", "elementData", "queue", "items", "array", "values", "buffer");
        if (Fields.has(container, "consumerBuffer")) {
            inChunks(container);
        } else if (Fields.has(container, "table")) {
            inTable(Fields.get(container, "table"), wantsKeys);
        } else if (arrayIn(slots) != null) {
            inArray(slots, Math.max(Fields.number(container, "head"), 0), this::give);
        } else if (Fields.has(container, "headRef")) {
            // In 4.0 a task may be its own node. The first node is the last that was taken.
            inChain(Fields.get(container, "headRef", "next"), node -> give(Fields.has(node, "value") ? Fields.get(node, "value") : node));
        } else if (Fields.has(container, "first") || Fields.has(container, "head")) {
            inChain(Fields.firstOf(container, "first", "head"), node -> give(Fields.get(node, "item")));
        } else {
            Object inner = Fields.firstOf(container, "c", "m", "map");
            return Sort.of(inner) == Sort.CONTAINER && inner != container && walk(inner, Fields.has(container, "map"));
        }
        return true;
    }

    private void inChain(Object first, Consumer<Object> onNode) {
        for (Object node = first; node != null && mayGoOn();) {
            onNode.accept(node);
            Object next = Fields.get(node, "next");
            node = next == node ? null : next;
        }
    }

    private void inArray(Object slots, long first, Consumer<Object> onSlot) {
        Object[] array = arrayIn(slots);
        for (int index = 0; array != null && index < array.length && mayGoOn(); index++) {
            onSlot.accept(array[(int) ((first + index) % array.length)]);
        }
    }

    private void inTable(Object table, boolean wantsKeys) {
        inArray(table, 0, bin -> inChain(Fields.has(bin, "first") ? Fields.get(bin, "first") : bin,
                node -> give(wantsKeys ? Fields.get(node, "key") : Fields.firstOf(node, "value", "val"))));
    }

    /** JCTools' queue. Its indexes count in twos, and a plain Object says to go on in the chunk that the last slot names. */
    private void inChunks(Object queue) {
        long index = Fields.number(queue, "consumerIndex") / 2;
        long end = Fields.number(queue, "producerIndex") / 2;
        Object[] chunk = arrayIn(Fields.get(queue, "consumerBuffer"));
        while (index < end && chunk != null && chunk.length > 1 && mayGoOn()) {
            Object element = chunk[(int) (index % (chunk.length - 1))];
            if (element != null && element.getClass() == Object.class) {
                chunk = arrayIn(chunk[chunk.length - 1]);
            } else {
                give(element);
                index++;
            }
        }
    }

    /** An array, or the one inside an AtomicReferenceArray. */
    private static Object[] arrayIn(Object slots) {
        Object array = slots instanceof Object[] ? slots : Fields.get(slots, "array");
        return array instanceof Object[] ? (Object[]) array : null;
    }

    private boolean mayGoOn() {
        return elementsLeft > 0 && stepsLeft-- > 0;
    }

    private void give(Object element) {
        if (element != null) {
            elementsLeft--;
            visitor.accept(element);
        }
    }
}
