package lesson11;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.failure;
import static highwater.trial.Expect.shown;
import static lesson11.Invoices.BUDGET;

import highwater.trial.Connection;
import highwater.trial.Trial;
import highwater.trial.Worker;
import io.netty.channel.WriteBufferWaterMark;
import java.util.Arrays;

/**
 * One client and its sender. The bound is checked at every fetch, the order at every write, and the use of the room whenever
 * all is quiet.
 */
final class Client {
    final Connection connection;
    /** Every write of fewer bytes than this fails. */
    int leastAccepted;
    private final Trial trial;
    private final Worker worker;
    private final Ledger ledger;
    private final int largest;
    private LateAttachment attachment;
    private int written;
    private long refusedBytes;

    Client(Trial trial, Worker worker, WriteBufferWaterMark marks, int... sizes) {
        this.trial = trial;
        this.worker = worker;
        ledger = new Ledger(sizes);
        ledger.beforeFetch = this::expectFetchAllowed;
        largest = Arrays.stream(sizes).max().orElse(0);
        int least = Arrays.stream(sizes).min().orElse(0);
        trial.step(sizes.length == 0 ? "a client connects, who has no invoices" : "a client connects for " + shown(sizes.length)
                + " invoices of " + (least == largest ? "" : shown(least) + " to ") + shown(largest) + " bytes");
        connection = trial.connect(4096, marks, opened -> opened.channel.pipeline().addLast("auditor", new Auditor(this::audit))
                .addLast("encoder", new InvoiceEncoder()).addLast(worker.executor(), "sender", new InvoiceSender(ledger)));
    }

    void runWorkerAlone() {
        trial.step("the worker runs, while the loop is busy elsewhere");
        worker.runAlone();
    }

    void staySilent() {
        trial.step("the loop runs, and the client reads nothing");
        settle();
    }

    void readEveryInvoice() {
        trial.step("the client reads until no more comes");
        settle();
        while (connection.socket.held > 0) {
            connection.peerReadsAll();
            settle();
        }
        if (unsent() > 0 || ledger.hasNext()) {
            throw failure("The sending stopped after " + shown(connection.socket.sent) + " bytes.\n" + whyStuck());
        }
    }

    void reset() {
        trial.step("the client resets the connection");
        connection.peerResets();
        trial.settle();
    }

    void attachLate() {
        trial.step("an attachment is written, whose first chunk is late");
        attachment = new LateAttachment();
        attachment.writeTo(connection.channel.pipeline());
    }

    void endAttachment() {
        trial.step("the attachment ends");
        attachment.end();
        attachment = null;
    }

    /** A sender may heed the channel too, and may wait until the next invoice fits. */
    void expectRoomUsed() {
        long held = unsent();
        long mostPartlySent = Math.min(largest, connection.socket.sent);
        if (ledger.hasNext() && connection.channel.isWritable() && held + mostPartlySent + ledger.sizes[ledger.fetched] <= BUDGET) {
            throw failure("Only " + shown(held) + " bytes are in memory, of a budget of " + shown(BUDGET)
                    + ", and no further invoice is fetched.\n" + whyStuck());
        }
    }

    void expectNothingKept() {
        expectThat(ledger.reachableBytes() <= BUDGET + 2L * largest, "Invoices that have been sent are still in memory.\n"
                + "Something refers to them, so the collector cannot take them. Keep none after its future is done.");
        expect("Buffers not yet released", trial.memory.buffers(), 0, "A buffer that you get from encode() is yours, to write or "
                + "to release. Netty releases it once, when its write ends.");
    }

    private long unsent() {
        return ledger.fetchedBytes - connection.socket.sent - refusedBytes;
    }

    private void settle() {
        trial.settle();
        expectRoomUsed();
    }

    private void expectFetchAllowed() {
        trial.expectSettingsKept();
        trial.noteProgress();
        expectThat(ledger.hasNext(), "An invoice was fetched past the end.\nAsk hasNext() first.");
        expectThat(worker.executor().inEventLoop(), "An invoice was fetched on the event loop.\nAll of the sender belongs on the "
                + "worker. Write through ctx and not through the channel: the futures of ctx call their listeners on the worker.");
        expectThat(connection.channel.isActive(),
                "An invoice was fetched for a channel that is closed.\nAsk isActive() before each fetch.");
        expectRoomFor(ledger.fetched);
    }

    /** The one invoice beyond the budget may be any of those that are in memory. */
    private void expectRoomFor(int number) {
        long held = unsent() + ledger.sizes[number];
        long allowed = ledger.sizes[number];
        for (long left = unsent(); left > 0 && held > BUDGET + allowed && number > 0;) {
            left -= ledger.sizes[--number];
            allowed = Math.max(allowed, ledger.sizes[number]);
        }
        // Whoever measures a huge invoice by its buffer has been misled by the test.
        if (held > BUDGET + allowed && !ledger.hasEncodedAHugeOne.get()) {
            throw failure(shown(held) + " bytes are fetched and not sent, and the limit is " + shown(BUDGET + allowed) + ".\n"
                    + whereTheyAre(allowed) + " " + whatToCount() + ", and fetch only while that count is under the budget.");
        }
    }

    /** The starter fails before any write has reached the loop, and its message should not give the repair away. */
    private String whatToCount() {
        return written == 0 ? "Keep your own count of the bytes that are not sent yet"
                : "Count each invoice's own size from before its write until its future is done";
    }

    private String whereTheyAre(long allowed) {
        if (allowed >= Ledger.HUGE) {
            return "Together they are more than Integer.MAX_VALUE, where an int turns negative: keep the sum in a long.";
        }
        if (attachment != null && written > 0) {
            return "Some are in the queue of the ChunkedWriteHandler, where even a buffer counts for nothing, and no estimator "
                    + "is asked.";
        }
        return "The channel cannot tell you: its marks are not the budget, and in the task queue an invoice counts as 40 bytes.";
    }

    private boolean audit(String bytes) {
        int end = written + bytes.length();
        expectThat(end <= ledger.fetchedText.length() && ledger.fetchedText.substring(written, end).equals(bytes),
                "An invoice was written out of turn.\nEach that you have fetched must be written once and in order, even if its "
                + "write fails.");
        written = end;
        boolean isRefused = bytes.length() < leastAccepted;
        refusedBytes += isRefused ? bytes.length() : 0;
        return !isRefused;
    }

    private String whyStuck() {
        if (!connection.channel.isOpen()) {
            return "The channel was closed. A slow client is not lost, nor is one whose write failed.";
        }
        boolean isUnflushed = connection.hasUnflushed();
        boolean hasTasks = trial.queuedTasks() > 0;
        if (!hasTasks && trial.movesWithTheClock()) {
            return "The sender is waiting for a timer. A write's future tells you the moment that there is room: go on then.";
        }
        if (isUnflushed) {
            return "Invoices are written but not flushed, so their futures will never be done.";
        }
        if (!hasTasks && written < ledger.fetchedText.length()) {
            return "An invoice was fetched and never written: it was dropped, or is still kept.";
        }
        return "Count bytes, and fetch until the budget is used. Whenever a write's future is done, take just that invoice's size "
                + "off the count, and go on."
                + (refusedBytes > 0 ? " Some writes have failed here, and those count as done too." : "");
    }
}
