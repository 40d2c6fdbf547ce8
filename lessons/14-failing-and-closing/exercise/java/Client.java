package lesson14;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.shown;

import highwater.rig.VirtualClock;
import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.FileRegion;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.handler.timeout.WriteTimeoutHandler;
import io.netty.util.ReferenceCounted;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One client and its download. Rules 1 and 5 are checked at every read. */
final class Client {
    static final Duration PATIENCE = Duration.ofSeconds(30);
    /** The longest silence of a peer that must be kept. */
    static final Duration ALMOST_TOO_LONG = PATIENCE.minusMillis(1);
    static final int SOCKET_SIZE = 2000;

    /** The test's own references to each part, so that a release too many shows as a count. */
    private static final int SPARE_REFERENCES = 10;

    /** {@code end} is the count of bytes up to its last. */
    private record HeldPart(ReferenceCounted part, long end) {}

    final Connection connection;
    private final Trial trial;
    private final List<HeldPart> parts = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final List<Throwable> reports = new ArrayList<>();
    private final String aboutItsTimeout;
    private long size;
    private int badPartAt = -1;
    private int partsReleased;
    private long movedAt;

    /** {@code others} are handlers between the download and the encoder. */
    Client(Trial trial, List<ReferenceCounted> statement, int socketSize, ChannelHandler... others) {
        this.trial = trial;
        statement.forEach(this::hold);
        trial.step("a client connects for " + shown(parts.size()) + (parts.size() == 1 ? " part, " : " parts, ") + shown(size)
                + " bytes in all" + (socketSize == 0 ? "; its socket has no room" : ""));
        connection = trial.connect(socketSize, WriteBufferWaterMark.DEFAULT, opened -> opened.channel.pipeline()
                .addLast("encoder", new PartEncoder()).addLast(others)
                .addLast("download", new Download(new ArrayList<>(statement), cause -> report(cause, opened.socket.sent))));
        aboutItsTimeout = aboutTheTimeoutIn(connection.channel.pipeline());
        trial.settle();
        movedAt = VirtualClock.nanoTime();
    }

    Client(Trial trial, List<ReferenceCounted> statement) {
        this(trial, statement, SOCKET_SIZE);
    }

    void read(long bytes) {
        expectKept();
        long before = connection.socket.sent;
        connection.peerReads(bytes);
        trial.settle();
        if (connection.socket.sent == before) {
            expect("Bytes that the kernel has taken", before, size,
                    "The socket has room. Every part must be written once, and flushed, without waiting for the clock.");
        }
        movedAt = VirtualClock.nanoTime();
        while (partsReleased < parts.size() && parts.get(partsReleased).end <= connection.socket.sent) {
            expectReleased(parts.get(partsReleased++));
        }
    }

    void readAfter(Duration silence, long bytes) {
        stayQuiet(silence);
        trial.step("the client reads " + shown(bytes) + " bytes");
        read(bytes);
    }

    void readSlowly(Duration silence, long bytes) {
        while (connection.socket.sent < size) {
            readAfter(silence, bytes);
        }
    }

    void readSlowly() {
        readSlowly(Duration.ofSeconds(20), Part.SIZE);
    }

    void stayQuiet(Duration time) {
        trial.step(secondsIn(time) + " seconds pass");
        trial.letPass(time);
    }

    void expectDelivered() {
        expect("Bytes that the kernel has taken", connection.socket.sent, size, "Every part must be written once, and flushed.");
        expectThat(connection.sentText().contentEquals(text), "The parts were not sent in order.");
        expectThat(expectEnded() == null, "All was sent, so the report must be null, for success.");
    }

    void expectClosedOnTime() {
        stayQuiet(ALMOST_TOO_LONG.minus(silence()));
        expectKept();
        stayQuiet(PATIENCE.plusSeconds(2).minus(ALMOST_TOO_LONG));
        expectThat(!connection.channel.isOpen(), (connection.socket.sent == 0
                ? "The peer has never taken a byte, and is still there after 32 seconds.\n"
                        + "The clock must run from the start, and not only from the first progress."
                : "The peer has taken nothing for 32 seconds, and is still there.\nClose it 30 seconds after the kernel last "
                        + "took bytes, whatever else has happened. Close at once: a dead peer never takes a last write. "
                        + "A longer timeout only keeps dead peers longer.")
                + aboutItsTimeout);
        expectEnded();
    }

    void expectFailedWith(Class<? extends Throwable> wanted) {
        Class<?> reported = expectEnded().getClass();
        while (!Modifier.isPublic(reported.getModifiers()) && reported.getName().startsWith("io.netty.")) {
            reported = reported.getSuperclass();  // Netty has hidden subclasses that only spare the stack trace.
        }
        expect("The cause reported", reported.getSimpleName(), wanted.getSimpleName(), "Report the cause of the first write "
                + "that failed, just as its cause() gives it. The close that follows from it says nothing of the reason.");
    }

    /** The parts before the bad one may go, in order, and no others. */
    void expectStoppedAtBadPart(Class<? extends Throwable> cause) {
        trial.readToTheEnd(connection);
        expectThat(text.substring(0, badPartAt).startsWith(connection.sentText()),
                "Parts were sent after the one that failed, so the client has a file with a hole in it.\n"
                        + "Only that part's own promise hears of the failure: listen to each, and close at once.");
        expectFailedWith(cause);
    }

    /** Returns the cause that was reported. */
    Throwable expectEnded() {
        expectThat(!connection.channel.isOpen(), "The download is over, and the channel is still open.\n"
                + "However the download ends, close the channel then.");
        expect("Reports", reports.size(), 1,
                "However the download ends, report it. A failed write tells only the listeners of its own promise.");
        parts.forEach(Client::expectReleased);
        return reports.get(0);
    }

    private void hold(ReferenceCounted held) {
        if (held instanceof Part part) {
            badPartAt = part.isBad() ? text.length() : badPartAt;
            size = text.append(part.text).length();
        } else {
            size += ((FileRegion) held).count();
        }
        parts.add(new HeldPart(held.retain(SPARE_REFERENCES), size));
    }

    private void report(Throwable cause, long sent) {
        expect("Reports", reports.size() + 1, 1, "Once the download has ended, no listener or timer may report again. A close "
                + "fails every write that is left, and their listeners run before your close has returned, so note that you "
                + "have finished first.");
        expectThat(cause != null || sent == size, "Success was reported, with bytes still unsent.\n"
                + "Report null only when every write has succeeded, and otherwise the cause.");
        expectThat(cause != null || badPartAt < 0, "Success was reported, though a part failed and the file has a hole in it.\n"
                + "Only that part's own promise hears of the failure: listen to each.");
        reports.add(cause);
    }

    private Duration silence() {
        return Duration.ofNanos(VirtualClock.nanoTime() - movedAt);
    }

    private void expectKept() {
        expectThat(connection.channel.isOpen(), () -> "The channel was closed with " + shown(size - connection.socket.sent)
                + " bytes still to send, though the peer has been silent for only " + secondsIn(silence()) + " seconds.\n"
                + "This peer is slow, not dead, and a close does not wait for writes. Only 30 seconds in which the kernel takes "
                + "no byte may end a download early. Start them afresh at each operationProgressed, which hears of bytes in "
                + "the middle of a part too. Netty calls it only if you gave the write a ctx.newProgressivePromise()."
                + aboutItsTimeout);
    }

    private static void expectReleased(HeldPart held) {
        expectThat(held.part.refCnt() >= SPARE_REFERENCES, "A part was released twice.\n"
                + "A write takes its message over, and Netty releases it whether the write succeeds or fails.");
        expectThat(held.part.refCnt() == SPARE_REFERENCES, "A part is still retained, though Netty has done with it.\n"
                + "Netty releases a part once for each write of it. Retain none, and if you stop early, release those that you "
                + "have not written.");
    }

    /** Why one of Netty's own timeouts cannot keep the rules, if the answer has added one. */
    private static String aboutTheTimeoutIn(ChannelPipeline pipeline) {
        if (pipeline.get(WriteTimeoutHandler.class) != null) {
            return "\nWriteTimeoutHandler times each write from the call of write(), whatever progress there has been since.";
        }
        return pipeline.get(IdleStateHandler.class) == null ? ""
                : "\nIdleStateHandler's time for writes runs from the last one that was completed. With observeOutput it looks for "
                        + "progress only once in each period, and fires its first event whatever it has found.";
    }

    private static String secondsIn(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString();
    }
}
