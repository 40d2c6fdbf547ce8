package lesson14;

/** Is told how a download has ended. */
interface Report {
    /** {@code cause} is null if all was sent, and otherwise the reason why it was not. */
    void ended(Throwable cause);
}
