import io.netty.buffer.ByteBuf;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** A hundred rows of 1,000 bytes, for a peer that does not read. */
final class ExportIncident implements Incident {
    private static final List<String> TABLE = IntStream.range(0, 100).mapToObj("%1000d"::formatted).toList();

    @Override
    public void broken(Rig rig) throws Exception {
        Connection client = rig.connect(4096, Rig.SMALL_MARKS, new EagerExport(rows(rig)));
        expect("Pending", client.pending(), 105_216);
        expect("Bytes in memory", rig.liveBytes(), 96_000);
        expectThat(client.channel.isActive(), "Netty closed the channel");
    }

    @Override
    public void repaired(Rig rig) throws Exception {
        Connection client = rig.connect(4096, Rig.SMALL_MARKS, new PacedExport(rows(rig)));
        expect("Pending", client.pending(), 2192);
        expect("Bytes in memory", rig.liveBytes(), 2000);
        rig.readToTheEnd(client);
        expectThat(client.hasSent(String.join("", TABLE)), "The rows did not go once each and in order");
        expect("Bytes in memory at the end", rig.liveBytes(), 0);
    }

    private static Iterator<ByteBuf> rows(Rig rig) {
        return TABLE.stream().map(rig::buffer).iterator();
    }
}
