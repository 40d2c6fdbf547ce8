package highwater.agent.look;

import highwater.agent.trace.Teller;

/** Some messages: what they really weigh, and what Netty counts for them. */
public final class Load {
    long messages;
    long charge;
    long largestCharge;
    private long knownBytes;
    private boolean hasUnweighed;

    /** {@code bytes} may be Teller.UNKNOWN. */
    void add(long bytes, long itsCharge) {
        messages++;
        knownBytes += Math.max(bytes, 0);
        hasUnweighed |= bytes < 0;
        charge += itsCharge;
        largestCharge = Math.max(largestCharge, itsCharge);
    }

    Load add(Load other) {
        messages += other.messages;
        knownBytes += other.knownBytes;
        hasUnweighed |= other.hasUnweighed;
        charge += other.charge;
        largestCharge = Math.max(largestCharge, other.largestCharge);
        return this;
    }

    public long messages() {
        return messages;
    }

    public long charge() {
        return charge;
    }

    public long bytes() {
        return hasUnweighed ? Teller.UNKNOWN : knownBytes;
    }

    long knownBytes() {
        return knownBytes;
    }
}
