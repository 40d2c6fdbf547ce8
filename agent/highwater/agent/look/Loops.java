package highwater.agent.look;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Finds the event loops from their threads, and the channels from their loops. It wakes none of them. */
public final class Loops {
    private static final int MOST_WRAPPERS = 6;

    private Loops() {}

    /** Netty's executors that have a thread, a handler's own among them. */
    public static List<Object> all() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        Thread[] threads = new Thread[group.activeCount() * 2 + 16];
        List<Object> loops = new ArrayList<>();
        for (int index = 0, count = group.enumerate(threads); index < count; index++) {
            Thread thread = threads[index];
            Object loop = runBy(thread, Fields.has(thread, "target") ? Fields.get(thread, "target") : Fields.get(thread, "holder", "task"),
                    MOST_WRAPPERS);
            loop = loop != null ? loop : inThreadLocals(thread);
            if (loop != null) {
                loops.add(loop);
            }
        }
        return loops;
    }

    /** Null before it has started. */
    public static Thread threadOf(Object executor) {
        Object thread = Fields.get(executor, "thread");
        return thread instanceof Thread ? (Thread) thread : null;
    }

    /** False for an event loop whose transport we do not know. */
    public static boolean forEachChannel(Object loop, Consumer<Object> visitor) {
        Object transport = Fields.has(loop, "ioHandler") ? Fields.get(loop, "ioHandler") : loop;
        Object keys = Fields.get(Fields.firstOf(transport, "unwrappedSelector", "selector"), "keys");
        Object registered = keys != null ? keys : Fields.firstOf(transport, "channels", "registrations");
        if (registered == null) {
            return Fields.nameOf(loop).startsWith("DefaultEvent") || Fields.nameOf(transport).startsWith("Local");
        }
        return Containers.forEach(registered, registration -> {
            Object attached = keys != null ? Fields.get(registration, "attachment") : registration;
            Object channel = Sort.of(attached) == Sort.CHANNEL ? attached : Fields.get(attached, "handle", "this$0");
            if (Sort.of(channel) == Sort.CHANNEL) {
                visitor.accept(channel);
            }
        });
    }

    private static Object runBy(Thread thread, Object body, int wrappers) {
        if (Sort.of(body) == Sort.EXECUTOR) {
            return threadOf(body) == thread ? body : null;
        }
        if (wrappers > 0 && body instanceof Runnable && Sort.of(body) == Sort.OTHER) {
            for (Object inner : Fields.referencesOf(body)) {
                Object loop = runBy(thread, inner, wrappers - 1);
                if (loop != null) {
                    return loop;
                }
            }
        }
        return null;
    }

    /** A pool's thread does not keep its task, but Netty notes the executor in a thread-local. */
    private static Object inThreadLocals(Thread thread) {
        List<Object> maps = new ArrayList<>();
        maps.add(Fields.get(thread, "threadLocalMap"));
        Containers.forEach(Fields.get(thread, "threadLocals", "table"), entry -> maps.add(Fields.get(entry, "value")));
        Object[] found = new Object[1];
        for (Object map : maps) {
            Containers.forEach(Fields.get(map, "indexedVariables"), value -> {
                found[0] = Sort.of(value) == Sort.EXECUTOR && threadOf(value) == thread ? value : found[0];
            });
        }
        return found[0];
    }
}
