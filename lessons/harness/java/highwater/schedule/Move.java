package highwater.schedule;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** What a thread will do in its next turn. All its words complete "the thread ...". */
final class Move {
    /** A plain field, an element of an array, or a collection that is not thread-safe. */
    record Access(Object target, String name, boolean changes) {
        boolean racesWith(Access other) {
            return other != null && target == other.target && name.equals(other.name) && (changes || other.changes);
        }
    }

    static final long UNTIMED = Long.MAX_VALUE;

    /** As a cue names it. */
    final String action;
    /** As the story tells it, once it is known how things stand. Empty if the story can do without. */
    Supplier<String> deed;
    BooleanSupplier isPossible = () -> true;
    Supplier<String> whyNot;
    long timeoutNanos = UNTIMED;
    /** A run may end with the thread waiting here. */
    boolean isIdle;
    boolean missedSignal;
    Access access;

    Move(String action) {
        this.action = action;
        deed = () -> action;
    }

    Move toldAs(Supplier<String> told) {
        deed = told;
        return this;
    }

    Move onlyWhen(BooleanSupplier condition, Supplier<String> otherwise) {
        isPossible = condition;
        whyNot = otherwise;
        return this;
    }

    Move orAfter(long nanos) {
        timeoutNanos = nanos;
        return this;
    }

    Move idleUntil(BooleanSupplier condition) {
        isIdle = true;
        return onlyWhen(condition, () -> "is idle");
    }

    Move using(Access data) {
        access = data;
        return this;
    }
}
