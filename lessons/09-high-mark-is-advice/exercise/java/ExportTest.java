package lesson09;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.anyMarks;

import highwater.trial.Test;
import highwater.trial.Trial;
import java.time.Duration;

final class ExportTest {
    private static final String WAY_ON = "go on from channelWritabilityChanged";

    @Test
    void aSmallTableGoesAtOnce() {
        Client client = new Client(new Trial(WAY_ON), 1);
        client.expectMoving();
        client.readEveryRow(4096);
    }

    @Test
    void aSilentPeerPinsLittleMemory() {
        new Client(new Trial(WAY_ON), 100).expectMoving();
    }

    @Test
    void aPeerThatReadsALittleAtATimeGetsEveryRow() {
        new Client(new Trial(WAY_ON), anyBetween(15, 25)).readEveryRow(anyBetween(300, 900));
    }

    @Test
    void aPeerMayBeSilentForMonths() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial, anyBetween(20, 30));
        trial.letMonthsPass("the client reads nothing");
        client.read(4096);
        trial.letMonthsPass("the client is silent again");
        client.readEveryRow(4096);
    }

    @Test
    void aLostConnectionEndsTheExport() {
        Client client = new Client(new Trial(WAY_ON), anyBetween(1_000_000_000, 2_000_000_000));
        client.read(anyBetween(1, 4096));
        client.reset();
        client.expectEnded();
    }

    @Test
    void aConnectionMayBeLostInTheMiddleOfAFlush() {
        new Client(new Trial(WAY_ON), 100, Trial.SMALL_MARKS, 65_536, connection -> {
            connection.onSend = connection::peerResets;
        }).expectEnded();
    }

    @Test
    void aCloseByTheServerEndsTheExport() {
        Client client = new Client(new Trial(WAY_ON), 100);
        client.beClosed();
        client.expectEnded();
    }

    @Test
    void theBoundFollowsLowMarks() {
        new Client(new Trial(WAY_ON), anyBetween(15, 25), anyMarks(100, 900), 1000 * anyBetween(1, 4)).readEveryRow(1000);
    }

    @Test
    void eachClientHasAnExportOfItsOwn() {
        Trial trial = new Trial(WAY_ON);
        Client slow = new Client(trial, anyBetween(20, 25), anyMarks(8000, 10_000), 4096);
        Client lost = new Client(trial, 100);
        Client quick = new Client(trial, anyBetween(10, 15), anyMarks(100, 900), 4096);
        lost.reset();
        quick.readEveryRow(4096);
        slow.readEveryRow(4096);
    }

    @Test
    void tablesOfEveryLengthGoWhole() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        for (int rows = 0; rows <= 12; rows++) {
            new Client(trial, rows).readEveryRow(4096);
        }
    }

    @Test
    void aFastPeerNeverFillsItsSocket() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        Client client = new Client(trial, anyBetween(10_100, 10_500), anyMarks(12_000_000, 2_000_000_000), 12_000_000);
        client.expectMoving();
        client.readEveryRow(12_000_000);
    }

    @Test
    void theBoundFollowsHighMarks() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        new Client(trial, anyBetween(500, 600), anyMarks(100_000, 200_000), 4096).readEveryRow(4096);
    }

    @Test
    void anExportMayPauseThousandsOfTimes() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        new Client(trial, anyBetween(10_100, 10_500), anyMarks(3400, 4300), 4096).readEveryRow(4096);
    }

    @Test
    void thePeerThatWasSilentGetsEveryRow() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial, 100);
        trial.step("a second passes, and the client reads nothing");
        trial.letPass(Duration.ofSeconds(1));
        client.readEveryRow(4096);
    }
}
