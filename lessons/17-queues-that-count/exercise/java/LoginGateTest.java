package lesson17;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Test;
import highwater.trial.Trial;
import io.netty.channel.WriteBufferWaterMark;

final class LoginGateTest {
    private static final String WAY_ON = "go on from channelRead, when the broker's answer comes";
    private static final int QUEUE_OVERHEAD = 64;

    @Test
    void heldWritesCountTowardsPending() {
        Link link = new Link(new Trial(WAY_ON));
        int count = anyBetween(3, 6);
        int size = anyBetween(500, 900);
        link.write(count, size);
        link.expectCounted(count, size);
    }

    @Test
    void heldWritesAreSentWhenTheLoginIsAccepted() {
        Link link = new Link(new Trial(WAY_ON));
        link.write(anyBetween(3, 6), anyBetween(20, 200));
        link.accept();
        link.readEverything();
    }

    @Test
    void laterWritesPassStraightThrough() {
        Link link = new Link(new Trial(WAY_ON));
        link.accept();
        link.write(anyBetween(2, 4), anyBetween(20, 200));
        link.readEverything();
    }

    @Test
    void aWriteThatComesBeforeChannelActiveIsHeldToo() {
        int size = anyBetween(20, 200);
        Trial trial = new Trial(WAY_ON);
        trial.step("the program will write once the gate is added, and before channelActive");
        Link link = new Link(trial, Trial.SMALL_MARKS, 0, early -> early.writeNow(size));
        link.expectCounted(1, size);
        link.accept();
        link.readEverything();
    }

    @Test
    void onlyTheAnswerToTheLoginIsKeptFromTheProgram() {
        Link link = new Link(new Trial(WAY_ON));
        link.accept();
        link.brokerSends("ACK", "the broker sends something else");
        expect("What the next handler has read", link.application.received, "ACK",
                "The gate keeps the answer to the login, and passes on all that the broker sends later.");
        link.readEverything();
    }

    @Test
    void aWriteFromTheWritabilityEventStaysBehindTheHeldOnes() {
        int count = anyBetween(3, 6);
        int size = anyBetween(300, 900);
        // The queue's charges come to the mark exactly, so the first entry takes pending past it.
        int high = count * (size + QUEUE_OVERHEAD);
        Link link = new Link(new Trial(WAY_ON), new WriteBufferWaterMark(high / 2, high), 0);
        link.write(count, size);
        link.application.whenUnwritable = () -> link.writeNow(20);
        link.accept("the login is accepted; the program makes one more write when the channel turns unwritable");
        link.readEverything();
    }

    @Test
    void aWriteFromTheListenerOfAFailedWriteStaysBehindTheHeldOnes() {
        Link link = new Link(new Trial(WAY_ON));
        link.write(anyBetween(3, 6), anyBetween(20, 200));
        link.refused = 1;
        link.promises.get(1).addListener(failed -> link.writeNow(20));
        link.accept("the login is accepted; write 2 cannot be encoded, and its listener makes one more write");
        link.readEverything();
    }

    @Test
    void aWriteFromTheListenerOfASentWriteIsNotLeftInTheGate() {
        Link link = new Link(new Trial(WAY_ON));
        link.write(anyBetween(2, 4), anyBetween(20, 200));
        link.promises.get(0).addListener(sent -> link.writeNow(20));
        link.accept("the login is accepted; the listener of write 1 makes one more write");
        link.readEverything();
    }

    @Test
    void aLostConnectionFailsTheHeldWrites() {
        Link link = new Link(new Trial(WAY_ON));
        link.write(anyBetween(2, 6), anyBetween(20, 900));
        link.loseConnection();
        link.expectAllFailed();
    }

    @Test
    void aRefusedLoginClosesTheChannelAndFailsTheHeldWrites() {
        Link link = new Link(new Trial(WAY_ON));
        link.write(anyBetween(2, 6), anyBetween(20, 900));
        link.brokerSends("DENIED\n", "the broker refuses the login");
        expectThat(!link.channel().isOpen(), "The channel is still open.\nThe gate closes it when the login is refused.");
        link.expectAllFailed();
    }

    @Test
    void removingTheGateFailsAndRefundsTheHeldWrites() {
        Link link = new Link(new Trial(WAY_ON));
        link.write(anyBetween(4, 6), anyBetween(600, 900));
        link.removeGate();
        link.expectAllFailed();
    }

    @Test
    void aWriteThatIsMadeDuringTheCloseFailsToo() {
        Trial trial = new Trial(WAY_ON);
        Link link = new Link(trial);
        link.write(2, anyBetween(20, 900));
        link.application.whenInactive = () -> link.writeNow(20);
        trial.step("the program closes the channel, and writes again from channelInactive");
        link.channel().close();
        trial.settle();
        link.expectAllFailed();
    }

    @Test
    void theGateMayBeRemovedOnceItIsOpen() {
        Link link = new Link(new Trial(WAY_ON));
        link.write(anyBetween(8, 12), anyBetween(600, 900));
        link.accept();
        link.removeGate();
        link.readEverything();
    }

    @Test
    void eachConnectionHasAGateOfItsOwn() {
        Trial trial = new Trial(WAY_ON);
        Link slow = new Link(trial);
        Link quick = new Link(trial);
        slow.write(2, 300);
        quick.write(3, 100);
        quick.accept();
        quick.readEverything();
        slow.write(1, 300);
        slow.expectCounted(3, 300);
        slow.accept();
        slow.readEverything();
    }

    @Test
    void aProducerThatNeverAsksLosesNothing() {
        Link link = new Link(new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH));
        int count = anyBetween(1100, 1300);
        link.write(count, 100);
        link.expectCounted(count, 100);
        link.accept();
        link.readEverything();
    }

    @Test
    void theShipperWaitsForASlowLoginAndThenShipsEverything() {
        Trial trial = new Trial(WAY_ON);
        int batches = anyBetween(15, 25);
        Link link = new Link(trial, Trial.SMALL_MARKS, batches);
        trial.letMonthsPass("the broker does not answer");
        link.accept();
        link.readEverything();
        link.expectShipped(batches);
    }
}
