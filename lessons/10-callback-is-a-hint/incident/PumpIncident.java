package lesson10;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Trial;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Four orders, of which the second is larger than the high mark; and three events for one write. */
final class PumpIncident {
    private static final Map<String, Integer> BODY_SIZES = Map.of("A", 100, "B", 3000, "C", 200, "D", 300);

    private final Trial trial = new Trial("");

    void broken() {
        expectThat(sentWithALargeOrder().equals(textOf("ABBD")), "Not B twice and C never");
        expectThat(pendingAfterThreeEvents() > 6096, "It wrote nothing while unwritable");
    }

    void repaired() {
        expectThat(sentWithALargeOrder().equals(textOf("ABCD")), "Not each order once");
        expect("Bytes in memory", trial.memory.bytes(), 0);
        expect("Pending", pendingAfterThreeEvents(), 6096);
    }

    private String sentWithALargeOrder() {
        Queue<Order> outbox = new ArrayDeque<>();
        Connection warehouse = trial.connect(4096, Trial.SMALL_MARKS, new Pump(outbox));
        placeOrders(warehouse, outbox);
        trial.readToTheEnd(warehouse);
        return warehouse.sentText();
    }

    private long pendingAfterThreeEvents() {
        Queue<Order> outbox = new ArrayDeque<>();
        Connection warehouse = trial.connect(4096, Trial.SMALL_MARKS, new Pump(outbox));
        trial.onThread("app", () -> warehouse.channel.writeAndFlush(trial.memory.bufferOf("z".repeat(6000))));
        trial.runTask();
        placeOrders(warehouse, outbox);
        trial.settle();
        return warehouse.pending();
    }

    private static void placeOrders(Connection warehouse, Queue<Order> outbox) {
        orders("ABCD").forEach(outbox::add);
        warehouse.channel.pipeline().fireUserEventTriggered(new OutboxFilled());
    }

    private static Stream<Order> orders(String names) {
        return Arrays.stream(names.split(""))
                .map(name -> new Order(name.repeat(8), name.toLowerCase(Locale.ROOT).repeat(BODY_SIZES.get(name))));
    }

    private static String textOf(String names) {
        return orders(names).map(order -> order.header() + order.body()).collect(Collectors.joining());
    }
}
