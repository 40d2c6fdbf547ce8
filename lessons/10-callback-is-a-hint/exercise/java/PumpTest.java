package lesson10;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.anyMarks;
import static highwater.trial.Expect.anySizes;
import static highwater.trial.Expect.expect;

import highwater.trial.Test;
import highwater.trial.Trial;
import io.netty.channel.ChannelOutboundBuffer;

final class PumpTest {
    private static final String WAY_ON = "go on from channelWritabilityChanged";

    @Test
    void smallOrdersGoAtOnce() {
        Trial trial = new Trial(WAY_ON);
        Warehouse warehouse = new Warehouse(trial);
        warehouse.place(100, 200);
        warehouse.readEveryOrder();
        expectAllReleased(trial);
    }

    @Test
    void anOrderAboveTheHighMarkIsSentOnce() {
        Warehouse warehouse = new Warehouse(new Trial(WAY_ON));
        warehouse.place(3000, 100);
        warehouse.readEveryOrder();
    }

    @Test
    void anOrderMayHaveAnEmptyBody() {
        Trial trial = new Trial(WAY_ON);
        Warehouse warehouse = new Warehouse(trial);
        warehouse.place(0);
        warehouse.place(0, anyBetween(1, 300), 0);
        warehouse.readEveryOrder();
        expectAllReleased(trial);
    }

    @Test
    void aSilentPeerLeavesOrdersInTheOutbox() {
        Trial trial = new Trial(WAY_ON);
        Warehouse warehouse = new Warehouse(trial);
        warehouse.place(anySizes(12, 700, 1000));
        trial.letMonthsPass("the peer reads nothing");
        warehouse.place(anySizes(2, 1, 20));
        warehouse.readEveryOrder();
        expectAllReleased(trial);
    }

    @Test
    void threeEventsForOneWriteDoNotFoolIt() {
        Trial trial = new Trial(WAY_ON);
        Warehouse warehouse = new Warehouse(trial);
        trial.step("another thread writes a large message of its own, and the first event arrives");
        warehouse.writeFromAnotherThread(anyBetween(6000, 8000));
        trial.runTask();
        warehouse.place(anySizes(3, 100, 300));
        warehouse.readEveryOrder();
    }

    @Test
    void aNeedlessEventChangesNothing() {
        Warehouse warehouse = new Warehouse(new Trial(WAY_ON));
        warehouse.fireNeedlessEvent();
        warehouse.place(anySizes(8, 1000, 1500));
        warehouse.fireNeedlessEvent();
        warehouse.readEveryOrder();
    }

    @Test
    void theChannelMayChangeBeforeItsEventArrives() {
        Trial trial = new Trial(WAY_ON);
        Warehouse warehouse = new Warehouse(trial);
        ChannelOutboundBuffer buffer = warehouse.connection.channel.unsafe().outboundBuffer();
        trial.step("a rate limiter holds the channel unwritable; its event is still in the queue");
        buffer.setUserDefinedWritability(1, false);
        warehouse.place(anySizes(3, 1, 300));
        trial.step("the rate limiter lets go");
        buffer.setUserDefinedWritability(1, true);
        warehouse.readEveryOrder();
    }

    @Test
    void nothingComesBetweenAHeaderAndItsBody() {
        Trial trial = new Trial(WAY_ON);
        Warehouse warehouse = new Warehouse(trial);
        trial.step("a handler is added that flushes whenever the channel turns unwritable");
        warehouse.witness.flushesWhenUnwritable = true;
        warehouse.placeWithHeaders(anyBetween(2100, 3000), anySizes(4, 100, 300));
        warehouse.readEveryOrder();
    }

    @Test
    void ordersMayArriveInTheMiddleOfAWriteOrAFlush() {
        Trial trial = new Trial(WAY_ON);
        Warehouse warehouse = new Warehouse(trial);
        trial.step("a handler will place an order when it has passed on the next header");
        warehouse.witness.afterNextWrite = () -> warehouse.add(anyBetween(1, 300));
        warehouse.place(anyBetween(1, 300));

        trial.step("a listener will place an order from inside the next flush");
        warehouse.connection.onSend = () -> {
            warehouse.connection.onSend = () -> {};
            warehouse.add(anyBetween(1, 300));
        };
        warehouse.place(anyBetween(1, 300));
        warehouse.readEveryOrder();
    }

    @Test
    void eachConnectionHasAPumpOfItsOwn() {
        Trial trial = new Trial(WAY_ON);
        Warehouse first = new Warehouse(trial);
        Warehouse second = new Warehouse(trial);
        trial.step("a handler of one connection will place orders on another, from inside a write");
        first.witness.afterNextWrite = () -> second.add(anySizes(2, 1, 300));
        first.place(anySizes(8, 1000, 1500));
        second.settle();
        second.place(anySizes(8, 1000, 1500));
        second.readEveryOrder();
        first.readEveryOrder();
    }

    @Test
    void aClosedChannelIsUnwritableToo() {
        Trial trial = new Trial(WAY_ON);
        Warehouse warehouse = new Warehouse(trial);
        trial.step("the peer resets the connection");
        warehouse.connection.peerResets();
        warehouse.place(anySizes(12, 300, 500));
        expectAllReleased(trial);
    }

    @Test
    void thousandsOfOrdersMayFitAtOnce() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        Warehouse warehouse = new Warehouse(trial, anyMarks(4_000_000, 2_000_000_000), anyBetween(10_000, 20_000));
        warehouse.place(anySizes(anyBetween(10_100, 10_500), 1, 20));
        warehouse.readEveryOrder();
    }

    @Test
    void ordersOfAnySizeMayComeAtAnyMoment() {
        Trial trial = new Trial(WAY_ON, Trial.Length.TOO_LONG_TO_WATCH);
        Warehouse warehouse = new Warehouse(trial, anyMarks(300, 900), anyBetween(1000, 3000));
        trial.step("orders, small and large, arrive by turns with the peer's reads");
        for (int round = 0; round < 600; round++) {
            warehouse.witness.flushesWhenUnwritable = round % 100 >= 50;
            warehouse.addWithHeaders(anyBetween(1, 600), anySizes(anyBetween(1, 3), 1, 1000));
            warehouse.read(anyBetween(1, 4000));
        }
        warehouse.readEveryOrder();
        warehouse.place(anyBetween(70_000, 140_000), 1);
        warehouse.readEveryOrder();
        expectAllReleased(trial);
    }

    @Test
    void theWarehouseGetsEachOrderOnce() {
        Warehouse warehouse = new Warehouse(new Trial(WAY_ON));
        warehouse.place(100, 3000, 200, 300);
        warehouse.readEveryOrder();
    }

    private static void expectAllReleased(Trial trial) {
        expect("Buffers not yet released", trial.memory.buffers(), 0,
                "Netty releases a buffer once, when its write ends. One that you retain, or allocate and do not write, is "
                + "yours to release.");
    }
}
