package lesson14;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.shown;
import static java.time.Duration.ofSeconds;
import static lesson14.Client.ALMOST_TOO_LONG;
import static lesson14.Part.statement;

import highwater.rig.VirtualClock;
import highwater.trial.Test;
import highwater.trial.Trial;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.ChannelOutputShutdownException;
import io.netty.handler.codec.EncoderException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;

final class DownloadTest {
    private static final String WAY_ON = "go on from a listener or a timer";

    @Test
    void aStatementThatFitsGoesAtOnce() {
        Trial trial = new Trial(WAY_ON);
        new Client(trial, statement(2)).expectDelivered();
        expectQuiet(trial);
    }

    @Test
    void aSlowPeerGetsEverything() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial, statement(5));
        client.readSlowly();
        client.expectDelivered();
        expectQuiet(trial);
    }

    @Test
    void aSlowPeerGetsOneLargePart() {
        Trial trial = new Trial(WAY_ON);
        trial.letMonthsPass("the server has no client");
        Client client = new Client(trial, statement(1, 0, anyBetween(6000, 8000)));
        client.readSlowly(ALMOST_TOO_LONG, anyBetween(700, 1000));
        client.expectDelivered();
    }

    @Test
    void aPeerThatStopsReadingIsClosedOnTime() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial, statement(5));
        client.readAfter(ofSeconds(10), 1000);
        client.expectClosedOnTime();
        expectQuiet(trial);
    }

    @Test
    void aPeerThatNeverTakesAByteIsClosedOnTime() {
        new Client(new Trial(WAY_ON), statement(2), 0).expectClosedOnTime();
    }

    @Test
    void aPeerMayStopAtAnyMomentAndAtAnyByte() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        for (int second = 0; second < 8; second++) {
            int[] stops = {Part.SIZE, anyBetween(1, Part.SIZE - 1), 2 * Part.SIZE - 1};
            Client client = new Client(trial, statement(4));
            client.readAfter(ofSeconds(second).plusMillis(1), stops[second % stops.length]);
            client.expectClosedOnTime();
        }
    }

    @Test
    void aPeerThatOnlyTalksIsClosedOnTime() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial, statement(anyBetween(3, 6)));
        client.stayQuiet(ofSeconds(anyBetween(10, 25)));
        trial.step("the client sends a few bytes, and takes none");
        client.connection.peerSends("still here");
        client.expectClosedOnTime();
    }

    @Test
    void aResetIsReportedOnce() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial, statement(anyBetween(4, 8)));
        trial.step("the client resets the connection");
        client.connection.peerResets();
        trial.settle();
        client.expectFailedWith(IOException.class);
        expectQuiet(trial);
    }

    @Test
    void othersMayEndTheDownloadToo() {
        Trial trial = new Trial(WAY_ON);
        Client closed = new Client(trial, statement(anyBetween(3, 6)));
        trial.step("another part of the server closes the channel");
        closed.connection.channel.close();
        trial.settle();
        closed.expectEnded();

        Client shutDown = new Client(trial, statement(3));
        trial.step("another part of the server shuts the output down, and leaves the channel open");
        shutDown.connection.channel.shutdownOutput();
        trial.settle();
        shutDown.expectFailedWith(ChannelOutputShutdownException.class);
        expectQuiet(trial);
    }

    @Test
    void aPartThatCannotBeEncodedEndsTheDownload() {
        Trial trial = new Trial(WAY_ON);
        trial.step("the second part of the next statement cannot be encoded");
        new Client(trial, statement(4, 2, Part.SIZE), 4096).expectStoppedAtBadPart(EncoderException.class);
        expectQuiet(trial);
    }

    @Test
    void aCancelledPartHasFailedToo() {
        Trial trial = new Trial(WAY_ON);
        trial.step("a handler will cancel the write of the next statement's second part");
        new Client(trial, statement(4, 2, Part.SIZE), 4096, new Censor()).expectStoppedAtBadPart(CancellationException.class);
    }

    @Test
    void anyPartMayBeTheOneThatFails() {
        record Flaw(int parts, int bad) {}
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        int many = anyBetween(270, 300);
        for (Flaw flaw : List.of(new Flaw(1, 1), new Flaw(5, 1), new Flaw(5, 4), new Flaw(5, 5),
                new Flaw(many, many - anyBetween(1, 9)))) {
            trial.step("part " + flaw.bad + " of the next statement cannot be encoded");
            new Client(trial, statement(flaw.parts, flaw.bad, Part.SIZE)).expectStoppedAtBadPart(EncoderException.class);
        }
        expectQuiet(trial);
    }

    @Test
    void eachClientHasAClockOfItsOwn() {
        Trial trial = new Trial(WAY_ON);
        Client dead = new Client(trial, statement(anyBetween(3, 6)));
        Client slow = new Client(trial, statement(anyBetween(6, 8)));
        slow.readAfter(ofSeconds(anyBetween(10, 25)), 1000);
        Client late = new Client(trial, statement(3));
        dead.expectClosedOnTime();
        slow.readAfter(Duration.ZERO, 1000);
        late.expectClosedOnTime();
        slow.readAfter(Duration.ZERO, 1000);
        slow.readSlowly();
        slow.expectDelivered();
    }

    @Test
    void aStatementMayHaveThousandsOfParts() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        Client client = new Client(trial, statement(anyBetween(4200, 4400), 0, anyBetween(20, 40)), 20_000);
        client.readSlowly(ofSeconds(anyBetween(10, 29)), 20_000);
        client.expectDelivered();
    }

    @Test
    void aPartMayBeLargerThanAnIntCanSay() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        Client client = new Client(trial, List.of(new Attachment((long) anyBetween(4400, 4500) << 20)), 128 << 20);
        client.readSlowly(ofSeconds(20), 128 << 20);
        client.expectDelivered();
    }

    @Test
    void aPeerMayTakeOneByteAtATimeForTwoDays() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        int reads = anyBetween(6000, 6200);
        Client client = new Client(trial, statement(3, 0, reads / 2), 1);
        trial.step(shown(reads) + " times, the client is silent for 29.999 seconds and then reads a byte");
        for (int done = 0; done < reads; done++) {
            VirtualClock.advance(ALMOST_TOO_LONG);  // In one jump, or a timer of seconds would cost too much.
            trial.settle();
            client.read(1);
        }
        client.readAfter(ofSeconds(20), 1);
        client.expectClosedOnTime();
    }

    @Test
    void theClientThatWasCutOffGetsEverything() {
        Client client = new Client(new Trial(WAY_ON), statement(8));
        client.readSlowly(ofSeconds(8), Part.SIZE);
        client.expectDelivered();
    }

    /** Any timer that is left over gets its chance to report a second time. */
    private static void expectQuiet(Trial trial) {
        trial.step("a minute passes after the end");
        trial.letPass(Duration.ofMinutes(1));
        expectThat(!trial.hasATimer(),
                "A timer is still running, a minute after the download has ended.\nCancel it when you finish.");
    }

    /** Cancels the write of a bad part, which so never reaches the encoder. */
    private static final class Censor extends ChannelOutboundHandlerAdapter {
        @Override
        public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            if (message instanceof Part part && part.isBad() && promise.cancel(false)) {
                part.release();
            } else {
                ctx.write(message, promise);
            }
        }
    }
}
