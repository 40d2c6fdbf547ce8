package lesson16;

/**
 * One thread's time on the processor. The thread runs until it has finished or has to wait, or until
 * the next thing that it would do is {@code until}, such as "takes the lock".
 */
record Cue(String thread, String until) {
    Cue(String thread) {
        this(thread, "");
    }
}
