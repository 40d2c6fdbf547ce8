package lesson10;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.shown;

import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.channel.WriteBufferWaterMark;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Queue;
import java.util.stream.Collectors;

/**
 * One connection and its pump. Order A's header is all 'A' and its body all 'a', and so on round the alphabet. Rules 1, 2
 * and 4 are checked at every write, and rule 3 whenever all is quiet.
 */
final class Warehouse {
    private static final int USUAL_HEADER_SIZE = 8;

    final Witness witness = new Witness(this::expectDue);
    final Connection connection;
    private final Trial trial;
    private final Queue<Order> outbox = new ArrayDeque<>();
    private final StringBuilder wanted = new StringBuilder();
    /** Of each order, in {@code wanted}. */
    private final BitSet starts = new BitSet();
    private int orders;
    private int written;
    private long othersBytes;

    Warehouse(Trial trial, WriteBufferWaterMark marks, int socketSize) {
        this.trial = trial;
        connection = trial.connect(socketSize, marks,
                opened -> opened.channel.pipeline().addLast("witness", witness).addLast("pump", new Pump(outbox)));
    }

    Warehouse(Trial trial) {
        this(trial, Trial.SMALL_MARKS, 4096);
    }

    /** Fills the outbox and tells the pump, within whatever is going on. */
    void add(int... bodies) {
        addWithHeaders(USUAL_HEADER_SIZE, bodies);
    }

    void addWithHeaders(int headerSize, int... bodies) {
        for (int size : bodies) {
            String letter = Character.toString(letterOf(orders++));
            Order order = new Order(letter.repeat(headerSize), Character.toString(letter.charAt(0) - 'A' + 'a').repeat(size));
            starts.set(wanted.length());
            wanted.append(order.header()).append(order.body());
            outbox.add(order);
        }
        connection.channel.pipeline().fireUserEventTriggered(new OutboxFilled());
    }

    void place(int... bodies) {
        placeWithHeaders(USUAL_HEADER_SIZE, bodies);
    }

    void placeWithHeaders(int headerSize, int... bodies) {
        trial.step(bodies.length > 12 ? shown(bodies.length) + " orders arrive" : Arrays.stream(bodies).mapToObj(Integer::toString)
                .collect(Collectors.joining(", ", "orders arrive, with bodies of ", " bytes")));
        addWithHeaders(headerSize, bodies);
        settle();
    }

    void writeFromAnotherThread(int size) {
        othersBytes += size;
        trial.onThread("app", () -> connection.channel.pipeline().context(witness)
                .writeAndFlush(trial.memory.bufferOf("#".repeat(size))));
    }

    void fireNeedlessEvent() {
        trial.step("a writability event arrives, though nothing has changed");
        connection.channel.pipeline().fireChannelWritabilityChanged();
        settle();
    }

    void read(long bytes) {
        connection.peerReads(bytes);
        settle();
    }

    void readEveryOrder() {
        trial.step("the peer reads until no more comes");
        do {
            read(Long.MAX_VALUE);
        } while (connection.socket.held > 0);
        expect("Bytes sent", connection.socket.sent, wanted.length() + othersBytes,
                connection.channel.isOpen() ? "Every order must go out." : "The channel was closed with orders still to send.");
    }

    void settle() {
        trial.settle();
        boolean isResting = connection.channel.isWritable() && written < wanted.length();
        if (isResting || connection.hasUnflushed() && connection.socket.held == 0) {
            expect("Bytes of orders sent", connection.socket.sent - othersBytes, wanted.length(), whyStuck(isResting));
        }
    }

    private static char letterOf(int order) {
        return (char) ('A' + order % 26);
    }

    private void expectDue(String bytes) {
        trial.expectSettingsKept();
        for (int index = 0; index < bytes.length(); index++) {
            int at = written + index;
            if (at == wanted.length() || wanted.charAt(at) != bytes.charAt(index)) {
                expect("The next write (the headers are A, B, C, and their bodies a, b, c)", bytes.charAt(index),
                        at == wanted.length() ? "" : wanted.charAt(at), whyOutOfTurn(at, bytes.charAt(index)));
            }
        }
        boolean beginsOrder = !starts.get(written, written + bytes.length()).isEmpty();
        written += bytes.length();
        expectThat(!beginsOrder || connection.channel.isWritable(), "An order was begun while the channel was unwritable.\n"
                + "Ask isWritable() before each order: events do not take turns, and nothing else knows the state.");
    }

    private String whyOutOfTurn(int at, char letter) {
        int begun = starts.get(0, at).cardinality();
        if (begun > 0 && letter == letterOf(begun - 1)) {
            return "An order was sent twice. A write or a flush can call your pump again before it returns, so the order must "
                    + "have left the outbox by then.";
        }
        if (letter >= 'a') {
            return "Each order is its header and then its body, once.";
        }
        return starts.get(at) ? "The order whose turn it is was passed over: it was dropped, or overtaken."
                : "One order cut into another. Even a plain write can call your pump again, by either of its events, and that "
                        + "inner call must not write. A lock does not keep it out, since it is on the same thread.";
    }

    private String whyStuck(boolean isResting) {
        if (trial.movesWithTheClock()) {
            return "There is room, and the pump is waiting for a timer. Go on when the event comes.";
        }
        if (!isResting) {
            return "Some of it is written but not flushed, and so will never drain.";
        }
        return outbox.isEmpty() ? "An order left the outbox, and was not written whole: it was dropped, or is still kept."
                : "The channel is writable, the outbox is not empty, and the pump rests. It may stop only when one of those has "
                        + "changed, so it must ask both again after its last flush.";
    }
}
