package highwater.trial;

/** Ends a test. Netty may catch it, so the Attempt keeps the first one and throws it again at every chance. */
public final class Failure extends Error {
    /** As the checker's verdicts are named. */
    public enum Kind { FAILED, CRASHED, NEVER_FINISHED, DOES_NOT_BUILD }

    private static final long serialVersionUID = 1;

    public final Kind kind;
    /** Of the learner's file; 0 if no line is to blame. */
    public final int line;
    /** Preformatted: a stack, or the compiler's own words. */
    public final String details;

    public Failure(Kind kind, String message, int line, String details) {
        super(message, null, false, false);
        this.kind = kind;
        this.line = line;
        this.details = details;
    }
}
