package highwater.agent.hook;

import highwater.agent.trace.CallStack;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** What has happened on one channel since it began to be followed. Its loop counts without a lock. */
public final class Tally {
    private static final int SMALL_MESSAGE = 512;
    private static final int MOST_WRITERS = 8;
    private static final int LONGEST_STRIDE = 2_048;

    /** Its writers are worth more of the budget for stacks. */
    public volatile boolean isSuspect;
    /** Its id in the trace that is being written. */
    public int channel;

    volatile long sent;
    /** The channel whose reads are written to this one while it is unwritable. */
    private volatile Tally feeder;

    private int writes;
    private int writesToSkip;
    private Map<CallStack, Long> writers;

    private int messagesSinceFlush;
    private long bytesSinceFlush;
    private boolean isAnswered;
    private long loneFlushes;
    private long loneBytes;
    private long flushesUnderWay;
    private String lastToFlush = "";

    private long lastRound;
    private long replyRounds;
    private long replies;
    private long pendingAtFirstReply;
    private long pendingAtLastReply;

    public long loneFlushes() {
        return loneFlushes;
    }

    /** The handler that a flush last went into. */
    public String lastToFlush() {
        return lastToFlush;
    }

    /** The subject of {@code teller} is the handler of lastToFlush. */
    public void tell(Teller teller) {
        teller.of(0).tell(Kind.OUTPUT_FOUND, sent, Teller.UNKNOWN);
        teller.tell(Kind.FLUSHES_FOUND, flushesUnderWay, loneFlushes, loneBytes);
        Tally source = feeder;
        if (source != null) {
            teller.of(source.channel).tell(Kind.REPLIES_FOUND, replyRounds, replies, pendingAtLastReply - pendingAtFirstReply);
        }
    }

    public synchronized void tellWriters(Teller teller) {
        if (writers != null) {
            writers.forEach((writer, count) -> teller.at(() -> writer).tell(Kind.WRITER_FOUND, count));
        }
    }

    /** The first few all are, and then ever fewer. Chance keeps it from always meeting the same hop of a pipeline. */
    boolean isWriteToBeSampled() {
        if (writesToSkip-- > 0) {
            return false;
        }
        writes = Math.min(writes + 1 + writes / 8, LONGEST_STRIDE);
        writesToSkip = ThreadLocalRandom.current().nextInt(1 + writes / 4);
        return true;
    }

    synchronized void addWriter(CallStack writer) {
        writers = writers != null ? writers : new HashMap<>(4);
        if (writers.size() < MOST_WRITERS || writers.containsKey(writer)) {
            writers.merge(writer, 1L, Long::sum);
        }
    }

    void addMessage(long size) {
        messagesSinceFlush++;
        bytesSinceFlush += size;
    }

    void flushEnters(String handler) {
        flushesUnderWay++;
        lastToFlush = handler;
    }

    void flushArrives() {
        if (messagesSinceFlush == 1 && bytesSinceFlush <= SMALL_MESSAGE) {
            loneFlushes += isAnswered ? 0 : 1;
            loneBytes += isAnswered ? 0 : bytesSinceFlush;
            isAnswered = false;
        }
        messagesSinceFlush = 0;
        bytesSinceFlush = 0;
        flushesUnderWay = 0;
    }

    void peerAnswers() {
        isAnswered = true;
    }

    /** A read has led to a write, though this channel is unwritable. */
    void addReply(Tally source, long round, long pending) {
        pendingAtFirstReply = replies++ == 0 ? pending : pendingAtFirstReply;
        pendingAtLastReply = pending;
        replyRounds += round != lastRound ? 1 : 0;
        lastRound = round;
        feeder = source;
    }

    void becomeWritable() {
        replies = 0;
        replyRounds = 0;
        feeder = null;
    }
}
