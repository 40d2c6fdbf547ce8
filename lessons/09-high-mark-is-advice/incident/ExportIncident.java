package lesson09;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Trial;

/** A hundred rows of 1,000 bytes, for a peer that does not read. */
final class ExportIncident {
    private final Trial trial = new Trial("");
    private final Table table = new Table(100);
    private final Connection client = trial.connect(4096, Trial.SMALL_MARKS, new Export(table));

    void broken() {
        expect("Pending", client.pending(), 105_216);
        expect("Bytes in memory", table.memory.bytes(), 96_000);
        expectThat(client.channel.isActive(), "Netty closed the channel");
        skipRows();
        keepAFlag();
    }

    void repaired() {
        expect("Pending", client.pending(), 2192);
        expect("Bytes in memory", table.memory.bytes(), 2000);
        trial.readToTheEnd(client);
        expect("Rows fetched", table.fetched, 100);
        expectThat(client.sentText().equals(table.fetchedText()), "The rows did not go once each and in order");
        expect("Bytes in memory at the end", table.memory.bytes(), 0);
    }

    private void skipRows() {
        Table skipped = new Table(100);
        Connection reader = trial.connect(4096, Trial.SMALL_MARKS, new SkippingExport(skipped));
        expect("Pending, with rows skipped", reader.pending(), 2192);
        trial.readToTheEnd(reader);
        expect("Rows fetched, with rows skipped", skipped.fetched, 100);
        expect("Bytes sent, with rows skipped", reader.socket.sent, 6000);
    }

    private void keepAFlag() {
        Table flagged = new Table(100);
        FlagKeeper keeper = new FlagKeeper();
        Connection reader = trial.connect(4096, Trial.SMALL_MARKS, keeper);
        trial.onThread("worker", () -> keeper.export(flagged, reader.channel));
        expect("Rows written by the flag", flagged.fetched, 100);
        expect("Pending, as tasks", reader.pending(), 103_200);
    }
}
