import io.netty.channel.ChannelHandler;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;

/** Four orders, of which the second is larger than the high mark; and three events for one write. */
final class PumpIncident implements Incident {
    private interface Pump extends Function<Queue<GuardedPump.Order>, ChannelHandler> {}

    private static final Map<String, Integer> BODY_SIZES = Map.of("A", 100, "B", 3000, "C", 200, "D", 300);

    @Override
    public void broken(Rig rig) throws Exception {
        expectThat(largeOrder(rig, TrustingPump::new).hasSent(bytesOf("ABBD")), "Not B twice and C never");
        expectThat(pendingAfterThreeEvents(rig, TrustingPump::new) > 6096, "It wrote nothing while unwritable");
    }

    @Override
    public void repaired(Rig rig) throws Exception {
        expectThat(largeOrder(rig, GuardedPump::new).hasSent(bytesOf("ABCD")), "Not each order once");
        expect("Bytes in memory", rig.liveBytes(), 0);
        expect("Pending", pendingAfterThreeEvents(rig, GuardedPump::new), 6096);
    }

    private static Connection largeOrder(Rig rig, Pump pump) throws Exception {
        Queue<GuardedPump.Order> outbox = new ArrayDeque<>();
        Connection warehouse = rig.connect(4096, Rig.SMALL_MARKS, pump.apply(outbox));
        placeOrders(warehouse, outbox);
        rig.readToTheEnd(warehouse);
        return warehouse;
    }

    private static long pendingAfterThreeEvents(Rig rig, Pump pump) throws Exception {
        Queue<GuardedPump.Order> outbox = new ArrayDeque<>();
        Connection warehouse = rig.connect(4096, Rig.SMALL_MARKS, pump.apply(outbox));
        rig.onAnotherThread(() -> warehouse.channel.writeAndFlush(rig.buffer("z".repeat(6000))));
        rig.runTask();
        placeOrders(warehouse, outbox);
        rig.run();
        return warehouse.pending();
    }

    private static void placeOrders(Connection warehouse, Queue<GuardedPump.Order> outbox) {
        for (String name : "ABCD".split("")) {
            outbox.add(order(name));
        }
        warehouse.channel.pipeline().fireUserEventTriggered("outbox filled");
    }

    private static GuardedPump.Order order(String name) {
        return new GuardedPump.Order(name.repeat(8), name.toLowerCase().repeat(BODY_SIZES.get(name)));
    }

    private static String bytesOf(String names) {
        StringBuilder bytes = new StringBuilder();
        for (String name : names.split("")) {
            bytes.append(order(name).header()).append(order(name).body());
        }
        return bytes.toString();
    }
}
