import java.util.Objects;

/** One lesson's failure on real Netty. Each method gets a rig of its own, and throws if it is surprised. */
interface Incident {
    /** Runs the broken code, and expects the very failure that the chapter describes. */
    void broken(Rig rig) throws Exception;

    /** Runs the repaired code through the same events, and expects it to hold. */
    void repaired(Rig rig) throws Exception;

    default void expect(String what, long actual, long wanted) {
        expect(what, (Object) actual, (Object) wanted);
    }

    default void expect(String what, Object actual, Object wanted) {
        expectThat(Objects.equals(actual, wanted), what + ": wanted " + wanted + ", but got " + actual);
    }

    default void expectThat(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
