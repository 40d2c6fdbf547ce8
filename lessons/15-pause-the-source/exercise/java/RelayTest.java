package lesson15;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.anyMarks;
import static highwater.trial.Expect.expect;
import static lesson15.Proxy.READ_SIZE;

import highwater.trial.Connection;
import highwater.trial.Test;
import highwater.trial.Trial;
import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import lesson15.Proxy.Side;

final class RelayTest {
    private static final String WAY_ON = "go on from channelWritabilityChanged";

    @Test
    void aSmallFileGoesAtOnce() {
        Proxy proxy = new Proxy(new Trial(WAY_ON));
        proxy.download.send(1024);
        proxy.download.send(1);
        proxy.download.readToTheEnd();
    }

    @Test
    void aSilentClientPinsLittleMemory() {
        Trial trial = new Trial(WAY_ON);
        Proxy proxy = new Proxy(trial);
        proxy.download.send(40 * READ_SIZE);
        trial.letMonthsPass("nobody reads");
        proxy.download.settle();
    }

    @Test
    void aClientThatReadsALittleAtATimeGetsEveryByte() {
        Proxy proxy = new Proxy(new Trial(WAY_ON));
        proxy.download.send(anyBetween(15_000, 25_000));
        proxy.download.readToTheEnd(anyBetween(300, 900));
    }

    @Test
    void anUploadMovesWhileTheDownloadIsPaused() {
        Proxy proxy = new Proxy(new Trial(WAY_ON));
        proxy.download.send(anyBetween(15_000, 25_000));
        proxy.upload.send(anyBetween(15_000, 25_000));
        proxy.upload.readToTheEnd();
        proxy.download.settle();
        proxy.download.readToTheEnd();
    }

    @Test
    void aNeedlessEventLetsNoMoreIn() {
        Trial trial = new Trial(WAY_ON);
        Proxy proxy = new Proxy(trial);
        proxy.download.send(anyBetween(15_000, 25_000));
        trial.step("writability events arrive on both channels, though nothing has changed");
        for (int event = 0; event < 5; event++) {
            for (Connection each : List.of(proxy.client, proxy.origin)) {
                each.channel.pipeline().fireChannelWritabilityChanged();
                proxy.download.settle();
            }
        }
        proxy.download.readToTheEnd();
    }

    @Test
    void theEndOfTheFileIsNotCutOff() {
        Trial trial = new Trial(WAY_ON);
        Proxy proxy = new Proxy(trial);
        proxy.download.send(5 * READ_SIZE);
        proxy.download.end();
        trial.letMonthsPass("the last KiB waits for the client");
        proxy.download.readToTheEnd();
        proxy.expectBothClosed();
        proxy.expectAllReleased();
    }

    @Test
    void theEndOfAnUploadIsNotCutOffEither() {
        Proxy proxy = new Proxy(new Trial(WAY_ON), Side.USUAL, Side.withMarks(anyMarks(8000, 12_000)));
        proxy.upload.send(anyBetween(20_000, 25_000));
        proxy.upload.end();
        proxy.upload.readToTheEnd(anyBetween(300, 900));
        proxy.expectBothClosed();
        proxy.expectAllReleased();
    }

    @Test
    void aChannelMayCloseBeforeItHasReadAnything() {
        Proxy proxy = new Proxy(new Trial(WAY_ON));
        proxy.upload.end();
        proxy.expectBothClosed();
    }

    @Test
    void anotherConnectionKeepsMoving() {
        Trial trial = new Trial(WAY_ON);
        Proxy first = new Proxy(trial);
        first.download.send(anyBetween(15_000, 25_000));
        Proxy second = new Proxy(trial);
        second.download.send(3 * READ_SIZE);
        second.download.send(anyBetween(10_000, 15_000));
        second.download.readToTheEnd();
        first.download.settle();
        second.download.end();
        second.expectBothClosed();
        first.download.readToTheEnd();
        first.download.end();
        first.expectBothClosed();
    }

    @Test
    void aLostClientClosesThePausedOrigin() {
        Proxy proxy = new Proxy(new Trial(WAY_ON));
        proxy.download.send(anyBetween(15_000, 25_000));
        proxy.upload.beReset();
        proxy.expectBothClosed();
        proxy.expectAllReleased();
    }

    @Test
    void whatWasReadIsSentHoweverTheChannelEnds() {
        Trial trial = new Trial(WAY_ON);
        for (Consumer<Transfer> cutShort : List.<Consumer<Transfer>>of(Transfer::beClosed, Transfer::beReset)) {
            Proxy proxy = new Proxy(trial, Side.withMarks(anyMarks(8000, 12_000)), Side.USUAL);
            proxy.download.send(anyBetween(20_000, 25_000));
            cutShort.accept(proxy.download);
            proxy.download.readToTheEnd(anyBetween(300, 900));
            proxy.expectBothClosed();
        }
    }

    @Test
    void aBufferIsReleasedEvenIfItCannotBeSent() {
        Trial trial = new Trial(WAY_ON);
        Proxy proxy = new Proxy(trial);
        trial.step("the client resets the connection, and two reads from the origin are delivered before any relay is told");
        proxy.client.peerResets();
        proxy.origin.receive(trial.memory.bufferOf("first"), trial.memory.bufferOf("second"));
        trial.settle();
        proxy.expectBothClosed();
        proxy.expectAllReleased();
    }

    @Test
    void theBoundFollowsTheMarksOfEachChannel() {
        Proxy proxy = new Proxy(new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH),
                new Side(anyMarks(100, 300), 4096, anyBetween(2000, 4000)),
                new Side(anyMarks(100_000, 200_000), 4096, anyBetween(100, 200)));
        proxy.download.send(anyBetween(20_000, 25_000));
        proxy.upload.send(anyBetween(500_000, 600_000));
        proxy.download.readToTheEnd(anyBetween(300, 900));
        proxy.upload.readToTheEnd();
    }

    @Test
    void aFileMayPauseThousandsOfTimes() {
        Proxy proxy = new Proxy(new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH),
                new Side(anyMarks(200, 300), 200, READ_SIZE), Side.reading(64));
        proxy.download.mostBytesInMemory = 1000;
        proxy.download.send(anyBetween(270_000, 280_000));
        proxy.download.readToTheEnd();
    }

    /** Each read is the same memory under a new name, and is handed to the relay as the channel would. */
    @Test
    void aFileMayBeLargerThanAnIntCanSay() {
        int readSize = 16 << 20;
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        Proxy proxy = new Proxy(trial, new Side(Trial.SMALL_MARKS, readSize / 2, READ_SIZE), Side.USUAL);
        proxy.client.socket.onTaken = bytes -> {};
        ByteBuf memory = trial.memory.directBuffer(readSize).writerIndex(readSize);
        long reads = anyBetween(260, 280);
        trial.step("the origin sends " + reads + " reads of 16 MiB, and the client keeps up");
        for (long done = 1; done <= reads; done++) {
            proxy.origin.receive(memory.retainedDuplicate());
            trial.readToTheEnd(proxy.client);
            expect("Bytes that the kernel has taken", proxy.client.socket.sent, done * readSize,
                    "Every byte is passed on, however many have gone before it.");
        }
        trial.step("the origin sends one byte more");
        proxy.origin.peerSends("!");
        trial.settle();
        expect("Bytes that the kernel has taken", proxy.client.socket.sent, reads * readSize + 1,
                "The client has room, so the origin must not stay paused, however much it has sent. An int cannot count that far.");
    }

    @Test
    void theClientThatWasSilentGetsEveryByte() {
        Trial trial = new Trial(WAY_ON);
        Proxy proxy = new Proxy(trial);
        proxy.download.send(40 * READ_SIZE);
        trial.step("a second passes, and nobody reads");
        trial.letPass(Duration.ofSeconds(1));
        proxy.download.readToTheEnd();
    }
}
