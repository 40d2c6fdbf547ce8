package highwater.agent.look;

import java.lang.ref.WeakReference;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** A map by identity that keeps no key alive. A look-up takes no lock and allocates nothing, so a hook can afford it. */
public final class WeakTable<V> {
    private static final int LEAST_BUCKETS = 16;

    private static final class Node<V> extends WeakReference<Object> {
        final int hash;
        final V value;
        final Node<V> next;

        Node(Object key, V value, Node<V> next) {
            super(key);
            this.hash = System.identityHashCode(key);
            this.value = value;
            this.next = next;
        }
    }

    private volatile Node<V>[] buckets = newBuckets(LEAST_BUCKETS);
    private int size;

    /** Null if there is none. */
    public V get(Object key) {
        Node<V>[] table = buckets;
        int hash = System.identityHashCode(key);
        for (Node<V> node = table[hash & (table.length - 1)]; node != null; node = node.next) {
            if (node.hash == hash && node.get() == key) {
                return node.value;
            }
        }
        return null;
    }

    public synchronized V getOrAdd(Object key, Supplier<V> maker) {
        V value = get(key);
        if (value == null) {
            value = maker.get();
            if (size >= buckets.length) {
                dropTheDead();
            }
            Node<V>[] table = buckets;
            link(table, key, value);
            buckets = table;
        }
        return value;
    }

    public synchronized void remove(Object key) {
        Node<V>[] table = buckets;
        for (Node<V> node = table[System.identityHashCode(key) & (table.length - 1)]; node != null; node = node.next) {
            if (node.get() == key) {
                node.clear();
            }
        }
    }

    public void forEach(BiConsumer<Object, V> visitor) {
        for (Node<V> first : buckets) {
            for (Node<V> node = first; node != null; node = node.next) {
                Object key = node.get();
                if (key != null) {
                    visitor.accept(key, node.value);
                }
            }
        }
    }

    private void dropTheDead() {
        int[] alive = {0};
        forEach((key, value) -> alive[0]++);
        Node<V>[] table = newBuckets(Math.max(Integer.highestOneBit(alive[0]) * 4, LEAST_BUCKETS));
        size = 0;
        forEach((key, value) -> link(table, key, value));
        buckets = table;
    }

    private void link(Node<V>[] table, Object key, V value) {
        int index = System.identityHashCode(key) & (table.length - 1);
        table[index] = new Node<>(key, value, table[index]);
        size++;
    }

    @SuppressWarnings("unchecked")
    private static <V> Node<V>[] newBuckets(int count) {
        return (Node<V>[]) new Node<?>[count];
    }
}
