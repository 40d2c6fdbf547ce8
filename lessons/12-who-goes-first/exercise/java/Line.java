package lesson12;

import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.failure;
import static highwater.trial.Expect.shown;

import highwater.rig.VirtualClock;
import highwater.schedule.Finding;
import highwater.schedule.World;
import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One connection, its client, and the tickets that this has given out. */
final class Line {
    private static final int ROOMY_SOCKET = 1 << 30;
    private static final int LONGEST_EXCERPT = 60;
    private static final String ONE_ROAD = "All commands must take the same road. A write on the event loop goes straight into the "
            + "outbound buffer, ahead of the writes that are still in the task queue. ";
    private static final String ONE_STEP =
            "A command must get its ticket and its place in the queue without letting go of the lock in between.";
    private static final String ONCE = "Every command that gets a ticket must be sent, exactly once.";
    private static final String NO_WAITING = "send() may not wait for the loop, the peer or the clock, nor leave its command "
            + "to a timer. Queue the write, and return.";

    private record Sent(int ticket, String command) {}

    final Connection connection;
    private final World world;
    private final Client client;
    private final List<Sent> returned = new ArrayList<>();
    private int unreturned;
    private long peerWokeAt = VirtualClock.nanoTime();
    private boolean isPeerAwake;
    private boolean hasLoopSent;

    Line(World world) {
        this(world, ROOMY_SOCKET);
    }

    Line(World world, int socketSize) {
        this.world = world;
        connection = world.connect(socketSize, Trial.SMALL_MARKS);
        client = new Client(connection.channel);
        connection.onSend = () ->
                expectThat(VirtualClock.nanoTime() == peerWokeAt, "A command was held back until a timer ran.\n" + NO_WAITING);
    }

    static String advice(Finding finding) {
        return switch (finding.kind()) {
            case DATA_RACE -> "What several threads use must be under one lock, or be made for sharing, as an atomic or a "
                    + "concurrent queue is. " + ONE_STEP;
            case ENDLESS_RUN -> "Neither send() nor a task that queues itself may ask again and again: "
                    + "queue the write once, and return.";
            default -> NO_WAITING;
        };
    }

    void send(String command) {
        hasLoopSent |= connection.channel.eventLoop().inEventLoop();
        unreturned++;
        int ticket = client.send(world.trial.memory.bufferOf(command));
        unreturned--;
        returned.add(new Sent(ticket, command));
        world.tell("gets ticket " + ticket + " for " + excerpt(command));
    }

    /** The thread sends the commands itself. */
    void sendFrom(String thread, List<String> commands) {
        world.spawn(thread, () -> commands.forEach(this::send));
    }

    /** The thread queues one task, in which that loop sends them. */
    void sendByTask(String thread, List<String> commands, EventLoop loop) {
        world.spawn(thread, () -> {
            loop.execute(() -> commands.forEach(this::send));
            world.tell("queues a task that will call send()");
        });
    }

    void sendFromLoop(String thread, List<String> commands) {
        sendByTask(thread, commands, world.trial.loop());
    }

    /** The loop does nothing else until so many calls of send() have returned. */
    void keepLoopBusyFor(int sends) {
        world.trial.loop().execute(() -> world.waitUntil(() -> returned.size() == sends, "is busy with a long task"));
    }

    /** Time passes only when no thread can run, so every send has had its chance by then. */
    void wakePeerAfter(Duration silence) {
        world.addReader(connection, () -> isPeerAwake);
        world.trial.loop().schedule(() -> {
            expectThat(unreturned == 0, "send() did not return while the peer was silent.\n" + NO_WAITING);
            peerWokeAt = VirtualClock.nanoTime();
            isPeerAwake = true;
        }, silence.toNanos(), TimeUnit.NANOSECONDS);
    }

    void checkTheWire() {
        expectThat(unreturned == 0, "A call of send() threw.\nsend() must return a ticket on every thread, the event loop too.");
        expectThat(connection.pending() == 0, () -> "All is quiet, but " + shown(connection.pending())
                + " bytes are still pending.\nEvery command must be flushed.");
        returned.sort(Comparator.comparingInt(Sent::ticket));
        List<String> inOrder = new ArrayList<>();
        for (Sent sent : returned) {
            inOrder.add(sent.command);
            expectThat(sent.ticket == inOrder.size(), () -> "One of " + shown(returned.size()) + " tickets is " + shown(sent.ticket)
                    + ", where " + shown(inOrder.size()) + " is due.\n"
                    + "Each client gives out 1, 2, 3 and so on, for as far as an int goes.");
        }
        String wire = connection.sentText();
        if (!wire.equals(String.join("", inOrder))) {
            throw failure(whatIsWrong(wire, inOrder));
        }
        expectThat(world.trial.memory.buffers() == 0, "Every command has been sent, and a buffer is still retained.\n"
                + "send() takes over the caller's reference, and Netty releases a buffer once, when it has sent it. "
                + "A task that holds the command needs no retain().");
    }

    private String whatIsWrong(String wire, List<String> inOrder) {
        String took = "; the socket took " + excerpt(wire) + ".\n";
        String orderRule = hasLoopSent ? ONE_ROAD + ONE_STEP : ONE_STEP;
        int last = 0;
        for (String command : new HashSet<>(inOrder).size() == inOrder.size() ? inOrder : List.<String>of()) {
            int at = wire.indexOf(command);
            if (at < 0 || wire.indexOf(command, at + 1) >= 0) {
                return excerpt(command) + (at < 0 ? " never arrived" : " arrived twice") + took + ONCE;
            }
            if (at < last) {
                return excerpt(command) + " overtook a command with an earlier ticket" + took + orderRule;
            }
            last = at;
        }
        return "The commands did not go once each, in ticket order" + took
                + (wire.length() == String.join("", inOrder).length() ? orderRule : ONCE);
    }

    private static String excerpt(String text) {
        return '"' + (text.length() > LONGEST_EXCERPT ? text.substring(0, LONGEST_EXCERPT) + "..." : text) + '"';
    }
}
