import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.EncoderException;
import io.netty.handler.codec.MessageToByteEncoder;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A statement goes to a slow client, a dead one and one that resets. An hour stands for each second. */
final class DownloadIncident implements Incident {
    private interface Download { ChannelHandler make(List<?> parts, int patienceSeconds, Consumer<Throwable> report); }

    private static final List<String> PARTS = IntStream.range(0, 8).mapToObj("%1000d"::formatted).toList();
    private static final List<String> SECOND_IS_BAD = List.of(PARTS.get(0), "", PARTS.get(2), PARTS.get(3));

    private final List<Class<?>> reports = new ArrayList<>();
    private int logged;

    @Override
    public void broken(Rig rig) throws Exception {
        Connection slow = readSlowly(rig, connect(rig, TimedDownload::new, PARTS, 2000));
        expect("Bytes sent to the slow client", slow.socket.sent, 5000);
        expectThat(ClosedChannelException.class.isAssignableFrom(reports.get(0)), "It was not cut off");

        Connection fast = connect(rig, TimedDownload::new, SECOND_IS_BAD, 4096);
        expectThat(fast.hasSent(String.join("", SECOND_IS_BAD)), "The file has no hole");
        expect("Reports of the file with a hole", reports, List.of(Void.class));
        expect("Errors logged", logged, 0);

        expect("References that the cache has left", cachedAfterAReset(rig, TimedDownload::new), 0);
    }

    @Override
    public void repaired(Rig rig) throws Exception {
        Connection slow = readSlowly(rig, connect(rig, PatientDownload::new, PARTS, 2000));
        expectThat(slow.hasSent(String.join("", PARTS)) && !slow.channel.isOpen(), "It did not get all, and a close");
        expect("Reports of the slow client", reports, List.of(Void.class));

        Connection dead = connect(rig, PatientDownload::new, PARTS, 2000);
        rig.skip(Duration.ofHours(29));
        expectThat(dead.channel.isOpen(), "The dead client was closed early");
        rig.skip(Duration.ofHours(1));
        expectThat(!dead.channel.isOpen(), "The dead client was not closed");
        expect("Reports of the dead client", reports, List.of(TimeoutException.class));

        Connection fast = connect(rig, PatientDownload::new, SECOND_IS_BAD, 4096);
        expect("Bytes sent of a statement with a bad part", fast.socket.sent, 0);
        expect("Reports of the bad part", reports, List.of(EncoderException.class));
        expect("Bytes in memory", rig.liveBytes(), 0);

        expect("References that the cache has left", cachedAfterAReset(rig, PatientDownload::new), 1);
    }

    private static Connection readSlowly(Rig rig, Connection client) {
        for (int round = 0; round < 6; round++) {
            rig.skip(Duration.ofHours(8));
            client.peerReads(1000);
            rig.run();
        }
        return client;
    }

    /** A cache keeps one reference to a buffer, and gives the download another. */
    private int cachedAfterAReset(Rig rig, Download download) throws Exception {
        ByteBuf cached = rig.buffer("x".repeat(3000));
        Connection client = connect(rig, download, List.of(cached.retain()), 2000);
        client.socket.reset = true;
        rig.run();
        return cached.refCnt();
    }

    private Connection connect(Rig rig, Download download, List<?> parts, int sendBufferSize) throws Exception {
        reports.clear();
        logged = 0;
        ChannelHandler encoder = new MessageToByteEncoder<String>() {
            @Override
            protected void encode(ChannelHandlerContext ctx, String part, ByteBuf out) {
                if (part.isEmpty()) {
                    throw new IllegalArgumentException("a field is null");
                }
                out.writeCharSequence(part, StandardCharsets.ISO_8859_1);
            }
        };
        ChannelHandler log = new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                logged++;
            }
        };
        Consumer<Throwable> report = cause -> reports.add(cause == null ? Void.class : cause.getClass());
        return rig.connect(sendBufferSize, WriteBufferWaterMark.DEFAULT, encoder, download.make(parts, 30 * 3600, report), log);
    }
}
