package highwater.schedule;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/** The lock and the one condition that Java gives each object. Woven code never takes the real ones. */
final class Monitors {
    private static final Map<Object, TurnCondition> OF_THIS_RUN = new IdentityHashMap<>();

    private Monitors() {}

    static TurnCondition of(Object object) {
        return OF_THIS_RUN.computeIfAbsent(Objects.requireNonNull(object), absent -> new TurnLock().newCondition());
    }

    static void forget() {
        OF_THIS_RUN.clear();
    }
}
