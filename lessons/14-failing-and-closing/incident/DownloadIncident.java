package lesson14;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.EncoderException;
import io.netty.util.ReferenceCounted;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A statement goes to a slow client, a dead one and one that resets, and one with a bad part to a fast client. */
final class DownloadIncident {
    private final Trial trial = new Trial("");
    private final List<Throwable> reports = new ArrayList<>();
    private int logged;

    void broken() {
        Connection slow = readSlowly(connect(cached(Part.statement(8)), 2000));
        expect("Bytes sent to the slow client", slow.socket.sent, 5000);
        expectOneReport("the slow client", ClosedChannelException.class);

        Connection fast = connect(cached(Part.statement(4, 2, Part.SIZE)), 4096);
        expectThat(fast.sentText().equals(textOf(IntStream.of(1, 3, 4))), "The file has no hole");
        expect("Reports of the file with a hole", reports, "[null]");
        expect("Errors logged", logged, 0);

        expect("References that the cache has left", cachedAfterAReset(), 0);
    }

    void repaired() {
        Connection slow = readSlowly(connect(Part.statement(8), 2000));
        expectThat(slow.sentText().equals(textOf(IntStream.rangeClosed(1, 8))) && !slow.channel.isOpen(),
                "The slow client did not get all, and a close");
        expect("Reports of the slow client", reports, "[null]");

        Connection dead = connect(Part.statement(8), 2000);
        trial.letPass(Duration.ofSeconds(29));
        expectThat(dead.channel.isOpen(), "The dead client was closed early");
        trial.letPass(Duration.ofSeconds(1));
        expectThat(!dead.channel.isOpen(), "The dead client was not closed");
        expectOneReport("the dead client", TimeoutException.class);

        Connection fast = connect(Part.statement(4, 2, Part.SIZE), 4096);
        expect("Bytes sent of a statement with a bad part", fast.socket.sent, 0);
        expectOneReport("the bad part", EncoderException.class);
        expect("Bytes in memory", trial.memory.bytes(), 0);

        expect("References that the cache has left", cachedAfterAReset(), 1);
    }

    private void expectOneReport(String of, Class<?> cause) {
        expectThat(reports.size() == 1 && cause.isInstance(reports.get(0)), "The reports of " + of + " are " + reports);
    }

    private Connection readSlowly(Connection client) {
        for (int round = 0; round < 6; round++) {
            trial.letPass(Duration.ofSeconds(8));
            client.peerReads(1000);
            trial.settle();
        }
        return client;
    }

    private int cachedAfterAReset() {
        ByteBuf letterhead = trial.memory.bufferOf("x".repeat(3000));
        connect(cached(List.of(letterhead)), 2000).peerResets();
        trial.settle();
        return letterhead.refCnt();
    }

    /** A cache keeps a reference of its own, so the starter's second release throws nothing. */
    private static List<ReferenceCounted> cached(List<ReferenceCounted> parts) {
        parts.forEach(ReferenceCounted::retain);
        return parts;
    }

    private static String textOf(IntStream parts) {
        return parts.mapToObj(number -> Part.textOf(number, Part.SIZE)).collect(Collectors.joining());
    }

    private Connection connect(List<ReferenceCounted> parts, int sendBufferSize) {
        reports.clear();
        logged = 0;
        ChannelHandler log = new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
                logged++;
            }
        };
        Connection client = trial.connect(sendBufferSize, WriteBufferWaterMark.DEFAULT, new PartEncoder(),
                new Download(parts, reports::add), log);
        trial.settle();
        return client;
    }
}
