package lesson09;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.shown;
import static lesson09.Table.ROW_SIZE;

import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.channel.WriteBufferWaterMark;
import java.util.function.Consumer;

/** One client and its export. Rules 1 and 4 are checked at every fetch. */
final class Client {
    private final Trial trial;
    private final Table table;
    private final int highMark;
    private Connection connection;

    Client(Trial trial, int rows, WriteBufferWaterMark marks, int socketSize, Consumer<Connection> prepare) {
        this.trial = trial;
        table = new Table(rows);
        table.beforeFetch = this::expectFetchAllowed;
        highMark = marks.high();
        trial.step("a client connects for " + shown(rows) + (rows == 1 ? " row" : " rows")
                + " of 1,000 bytes; the high mark is " + shown(highMark));
        trial.connect(socketSize, marks, opened -> {
            connection = opened;
            opened.channel.pipeline().addLast("export", new Export(table));
            prepare.accept(opened);
        });
        trial.settle();
    }

    Client(Trial trial, int rows, WriteBufferWaterMark marks, int socketSize) {
        this(trial, rows, marks, socketSize, opened -> {});
    }

    Client(Trial trial, int rows) {
        this(trial, rows, Trial.SMALL_MARKS, 4096);
    }

    void read(long bytes) {
        connection.peerReads(bytes);
        trial.settle();
        expectMoving();
    }

    void readEveryRow(long atATime) {
        trial.step("the client reads " + shown(atATime) + " bytes at a time, until no more comes");
        do {
            read(atATime);
        } while (connection.socket.held > 0);
        expectThat(connection.sentText().equals(table.fetchedText()), "The rows were not sent once each and in order.");
        expect("Buffers not yet released", table.memory.buffers(), 0,
                "Every row has gone, and one is still retained. Netty releases a row once, when its write ends.");
    }

    void reset() {
        trial.step("the client resets the connection");
        connection.peerResets();
        trial.settle();
    }

    void beClosed() {
        trial.step("another part of the server closes the channel");
        connection.channel.close();
        trial.settle();
    }

    void expectEnded() {
        trial.letMonthsPass("the connection stays lost");
        expect("Buffers not yet released", table.memory.buffers(), 0,
                "The channel is closed, and a row that was fetched has been neither written nor released.");
    }

    /** Unless the table has gone, the channel must be open and the socket full. */
    void expectMoving() {
        long whole = (long) table.count * ROW_SIZE;
        long sent = connection.socket.sent;
        if (sent < whole && (!connection.channel.isOpen() || connection.socket.readyForWrite())) {
            expect("Bytes that the kernel has taken", sent, whole, whyStuck());
        }
    }

    private long unsent() {
        return (long) table.fetched * ROW_SIZE - connection.socket.sent;
    }

    private void expectFetchAllowed() {
        trial.expectSettingsKept();
        expectThat(table.hasNext(), "A row was fetched past the end.\nAsk hasNext() first.");
        expectThat(connection.channel.isActive(), "A row was fetched for a channel that is closed.\n"
                + "Before each fetch ask isWritable(), which is false from then on.");
        long limit = highMark + 2L * ROW_SIZE;
        long held = unsent() + ROW_SIZE;
        expectThat(held <= limit, () -> shown(held) + " bytes are fetched and not sent, and the limit is " + shown(limit)
                + ": the high mark plus two rows.\n" + whereTheyAre());
        expectThat(table.memory.bytes() <= limit + ROW_SIZE, "Rows that have been sent are still in memory.\n"
                + "Netty releases a row once, when its write ends. Retain none that you write.");
    }

    private String whereTheyAre() {
        if (connection.pending() >= unsent()) {
            return "They are in the outbound buffer: Netty refuses no write. Before each fetch ask isWritable(), which "
                    + "knows this channel's marks, and return if it says no.";
        }
        return "Some were never written: they were dropped, or wait in a queue of your own. Such a queue takes the same memory, "
                + "where isWritable() cannot even see it. Ask whether there is room before you fetch a row, not after.";
    }

    private String whyStuck() {
        if (!connection.channel.isOpen()) {
            return "The channel was closed with rows still to send. This peer is slow, not gone. close() fails the writes that "
                    + "still wait, so close only when the last row's future is done, or not at all.";
        }
        boolean isUnflushed = connection.hasUnflushed();
        if (trial.movesWithTheClock()) {
            return "The socket has room, and the export is waiting for a timer. Netty tells you the moment that there is "
                    + "room: go on then.";
        }
        if (isUnflushed) {
            return "Rows are written but not flushed, so they cannot drain. Flush before you stop.";
        }
        return unsent() > 0
                ? "Some rows were fetched and never written: they were dropped, or are still kept. A row that you have fetched "
                        + "must be written."
                : "The channel is writable and rows are left, but the export has stopped. Go on for as long as it is writable, "
                        + "and again whenever channelWritabilityChanged finds it so. That call can come from inside your own "
                        + "flush, and if you ignore it there, no other follows.";
    }
}
