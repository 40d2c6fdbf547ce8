package highwater.agent.hook;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** While any of these is open, Netty's classes have their hooks. When the last closes, they are as they were. */
public final class Weaving implements AutoCloseable {
    public enum Extent {
        /** The few hooks that Tallies needs. */
        COUNTS,
        EVERY_EVENT
    }

    private static final Set<String> FAILURES = new ConcurrentSkipListSet<>();
    private static final ClassFileTransformer TRANSFORMER = new ClassFileTransformer() {
        @Override
        public byte[] transform(ClassLoader loader, String name, Class<?> loaded, ProtectionDomain domain, byte[] bytes) {
            Sites sites = name != null ? Sites.of(name) : null;
            try {
                // A loader that hides the hooks, as OSGi's do, would make Netty fail at the first of them.
                if (sites != null && Class.forName(Hooks.class.getName(), false, loader) != Hooks.class) {
                    throw new ClassNotFoundException();
                }
                return sites != null ? Weaver.weave(bytes, sites, recorders > 0 ? Extent.EVERY_EVENT : Extent.COUNTS) : null;
            } catch (ClassNotFoundException hidden) {
                FAILURES.add("Netty's class loader cannot see the agent");
            } catch (RuntimeException | LinkageError strange) {
                FAILURES.add(name.replace('/', '.') + " was left alone: " + strange.getMessage());
            }
            return null;
        }
    };
    private static int users;
    private static volatile int recorders;

    private final Instrumentation instrumentation;
    private final Extent extent;

    public Weaving(Instrumentation instrumentation, Extent extent) {
        this.instrumentation = instrumentation;
        this.extent = extent;
        synchronized (Weaving.class) {
            boolean isFirstRecorder = extent == Extent.EVERY_EVENT && recorders++ == 0;
            boolean isFirst = users++ == 0;
            if (isFirst) {
                FAILURES.clear();
                initialiseHooks();
                instrumentation.addTransformer(TRANSFORMER, true);
            }
            if (isFirst || isFirstRecorder) {
                retransform();
            }
        }
    }

    /** Another, for a recording. */
    public Weaving widened() {
        return new Weaving(instrumentation, Extent.EVERY_EVENT);
    }

    /** Why some hooks are missing. If there is any such reason, nothing that the others count is to be trusted. */
    public List<String> failures() {
        return new ArrayList<>(FAILURES);
    }

    @Override
    public void close() {
        synchronized (Weaving.class) {
            boolean isLastRecorder = extent == Extent.EVERY_EVENT && --recorders == 0;
            if (--users == 0) {
                instrumentation.removeTransformer(TRANSFORMER);
            }
            if (users == 0 || isLastRecorder) {
                retransform();
            }
        }
    }

    /** So that no class is first loaded inside a hook or the transformer. */
    private static void initialiseHooks() {
        Sites.of("");
        Tallies.nameWriters();
        Hooks.at(null, 0, Point.ALL.length - 1, null);
    }

    /** All in one pause. The JVM verifies the new code, and keeps the old if it is wrong. */
    private void retransform() {
        Class<?>[] all = instrumentation.getAllLoadedClasses();
        Class<?>[] ours = Arrays.stream(all).filter(type -> Sites.of(type.getName().replace('.', '/')) != null)
                .filter(instrumentation::isModifiableClass).toArray(Class<?>[]::new);
        try {
            if (ours.length > 0) {
                instrumentation.retransformClasses(ours);
            }
        } catch (UnmodifiableClassException | RuntimeException | LinkageError refused) {
            FAILURES.add("The JVM refused the hooks: " + refused);
        }
    }
}
