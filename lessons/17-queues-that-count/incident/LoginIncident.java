package lesson17;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelProgressiveFuture;
import io.netty.channel.ChannelProgressiveFutureListener;
import io.netty.channel.ChannelProgressivePromise;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.util.Version;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A hundred batches of 1,000 bytes, for a broker that is slow to accept the login; and all that the chapter says of TLS. */
final class LoginIncident {
    /** An old SslHandler ends each flush by writing an empty buffer. The recording is of a later one. */
    private static final boolean ADDS_EMPTY_ENTRIES =
            Version.identify(ClassLoader.getSystemClassLoader()).get("netty-handler").artifactVersion().startsWith("4.1.48");
    private static final int EMPTY_ENTRY = ADDS_EMPTY_ENTRIES ? 96 : 0;

    private final Trial trial = new Trial("");

    void broken() {
        Shipper shipper = new Shipper(100);
        Connection broker = connect(new LoginGate(), shipper);
        expect("Batches written", shipper.written, 100);
        expect("Pending", broker.pending(), 0);
        expect("Batches in memory", trial.memory.buffers(), 100);

        hastyGateNeverFlushes();
        hastyGateIsOvertaken();
        hastyGateKeepsItsCharge();
    }

    void repaired() throws Exception {
        Shipper shipper = new Shipper(100);
        StringBuilder log = new StringBuilder();
        shipper.beforeWrite = log::append;
        Connection broker = connect(new LoginGate(), shipper);
        expect("Batches written", shipper.written, 2);
        expect("Pending", broker.pending(), 2128);
        accept(broker);
        trial.readToTheEnd(broker);
        expect("Batches written in the end", shipper.written, 100);
        expectThat(broker.sentText().equals(Login.REQUEST + log), "The batches did not go once each and in order");
        expect("Buffers in memory at the end", trial.memory.buffers(), 0);

        tlsCountsAsInTheRecording();
        tlsCutsALargeWrite();
        tlsHidesProgress();
        tlsHoldsWritesUntilAFlush();
        tlsGivesUpOnTheHandshake();
    }

    private void hastyGateNeverFlushes() {
        Connection broker = connect(new HastyGate(), new Shipper(100));
        expect("Pending in the queue", broker.pending(), 2128);
        accept(broker);
        trial.letPass(Duration.ofHours(1));
        expect("Pending as entries", broker.pending(), 2192);
        expect("Bytes sent", broker.socket.sent, 0);
    }

    private void hastyGateIsOvertaken() {
        HastyGate gate = new HastyGate();
        Application application = new Application();
        Connection broker = connect(gate, application);
        application.whenUnwritable = () -> {
            expect("Pending at the event", broker.pending(), 2060);
            expectThat(gate.held.isEmpty(), "The queue does not call itself empty while it is being emptied");
            broker.channel.write(trial.memory.bufferOf("PAUSE\n"));
        };
        broker.channel.write(trial.memory.bufferOf("a".repeat(950)));
        broker.channel.write(trial.memory.bufferOf("b".repeat(950)));
        expect("Pending before the gate opens", broker.pending(), 2028);
        accept(broker);
        broker.channel.flush();
        expectThat(broker.sentText().equals("a".repeat(950) + "PAUSE\n" + "b".repeat(950)), "The notice did not overtake");
    }

    private void hastyGateKeepsItsCharge() {
        Connection broker = connect(new HastyGate(), new Shipper(100));
        broker.channel.pipeline().remove(HastyGate.class);
        trial.letPass(Duration.ofHours(1));
        expect("Pending after the removal", broker.pending(), 2128);
        expect("Writable", broker.channel.isWritable(), false);
    }

    private void tlsCountsAsInTheRecording() throws Exception {
        TlsLink link = new TlsLink(trial);
        long hello = link.client.socket.sent;
        link.write(3, 1000);
        link.flush();
        expect("Pending during the handshake", link.client.pending(), 3000);
        expect("Entries during the handshake", link.entrySizes().size(), 0);
        expect("Bytes sent after the hello", link.client.socket.sent, hello);
        link.finishHandshake();
        expect("Pending after the handshake, with no further flush", link.client.pending(), 0);

        link.fillSocket();
        ChannelFuture first = link.client.channel.write(trial.memory.bufferOf("x".repeat(100)));
        link.write(9, 100);
        expect("Pending before the flush", link.client.pending(), 1000);
        link.flush();
        expect("Entries for ten lines and one flush", link.entrySizes(), ADDS_EMPTY_ENTRIES ? List.of(1038, 0) : List.of(1038));
        expect("Pending after the flush", link.client.pending(), 1134 + EMPTY_ENTRY);
        link.writeAndFlushEach(10, 100);
        expect("Records of one line", Collections.frequency(link.entrySizes(), 138), 10);
        expect("Pending after ten more flushes", link.client.pending(), 1134 + 2340 + 11 * EMPTY_ENTRY);

        link.client.peerReads(1037);
        trial.settle();
        expect("The first line is done before its record's last byte", first.isDone(), false);
        link.client.peerReads(1);
        trial.settle();
        expect("The first line is done with that byte", first.isSuccess(), true);
    }

    private void tlsCutsALargeWrite() throws Exception {
        TlsLink link = new TlsLink(trial);
        link.finishHandshake();
        link.fillSocket();
        link.writeAndFlushEach(1, 40_000);
        expect("Records for 40,000 bytes", link.entrySizes().stream().filter(size -> size > 0).count(), 3);
    }

    /** Lesson 14 warns of this. */
    private void tlsHidesProgress() throws Exception {
        TlsLink link = new TlsLink(trial);
        link.finishHandshake();
        List<String> calls = new ArrayList<>();
        ChannelProgressivePromise promise = link.client.channel.newProgressivePromise();
        promise.addListener(new ChannelProgressiveFutureListener() {
            @Override
            public void operationProgressed(ChannelProgressiveFuture write, long sent, long total) {
                calls.add("progress");
            }

            @Override
            public void operationComplete(ChannelProgressiveFuture write) {
                calls.add(write.isSuccess() ? "success" : "failure");
            }
        });
        link.client.channel.writeAndFlush(trial.memory.bufferOf("x".repeat(40_000)), promise);
        trial.readToTheEnd(link.client);
        expect("What a progressive promise tells of a large write", calls.toString(), "[success]");
    }

    private void tlsHoldsWritesUntilAFlush() throws Exception {
        TlsLink link = new TlsLink(trial, WriteBufferWaterMark.DEFAULT);
        link.finishHandshake();
        link.write(65, 1000);
        expect("Writable after 65 writes", link.client.channel.isWritable(), true);
        link.write(1, 1000);
        trial.letPass(Duration.ofHours(1));
        expect("Writable an hour after the 66th", link.client.channel.isWritable(), false);
        expect("Entries without a flush", link.entrySizes().size(), 0);
    }

    private void tlsGivesUpOnTheHandshake() throws Exception {
        TlsLink link = new TlsLink(trial);
        ChannelFuture held = link.client.channel.writeAndFlush(trial.memory.bufferOf("x"));
        trial.letPass(Duration.ofMillis(9999));
        expect("The held write is done before ten seconds", held.isDone(), false);
        trial.letPass(Duration.ofMillis(1));
        expectThat(held.cause() != null, "The held write has not failed after ten seconds");
    }

    private Connection connect(ChannelHandler gate, ChannelHandler producer) {
        Connection broker = trial.connect(4096, Trial.SMALL_MARKS, gate, producer);
        trial.letPass(Duration.ofMinutes(1));
        return broker;
    }

    private void accept(Connection broker) {
        broker.peerSends(Login.WELCOME);
        trial.settle();
    }
}
