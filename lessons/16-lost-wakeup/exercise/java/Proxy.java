package lesson16;

import static highwater.trial.Expect.expectThat;

import highwater.schedule.World;
import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.channel.ChannelHandler;
import java.util.List;

/** The chapter's program: a worker asks the gate before each row, and flushes after the last. */
final class Proxy {
    static final List<Integer> ROWS = List.of(3000, 100);
    /** A second row may slip in when the first has left its task and is not yet in the buffer, and so counts for nothing. */
    private static final int MOST_ROWS_FOR_A_STALLED_CLIENT = 2;

    final Connection client;
    boolean flushesEachRow;
    private final World world;
    private final List<Integer> rows;
    private int written;

    Proxy(World world, ChannelHandler gate, Waiting waiting, List<Integer> rows) {
        this.world = world;
        this.rows = rows;
        client = world.connect(2048, Trial.SMALL_MARKS, gate);
        world.spawn("worker", () -> writeRows(waiting));
    }

    static Proxy withTheAnswer(World world, List<Integer> rows) {
        Gate gate = new Gate();
        return new Proxy(world, gate, gate::awaitWritable, rows);
    }

    static Proxy withTheSecondAttempt(World world) {
        FlushingGate gate = new FlushingGate();
        return new Proxy(world, gate, gate::awaitWritable, ROWS);
    }

    Proxy forAClientThatReads() {
        world.addReader(client, () -> true);
        world.atTheEnd(() -> expectThat(written == rows.size(), "The worker gave up on a live client.\n" + Advice.NEVER_GIVE_UP
                + " Two calls of isWritable() in a row may differ, even under your lock."));
        return this;
    }

    Proxy forAClientThatStallsAndIsClosed() {
        world.spawn("reaper", () -> {
            client.channel.close();
            world.tell("asks for a close");
        });
        world.atTheEnd(() -> expectThat(written <= MOST_ROWS_FOR_A_STALLED_CLIENT,
                "The worker was let through to a channel that was not writable.\n" + Advice.ASK_AGAIN));
        return this;
    }

    /** A thread that writes and flushes one row, and does not ask the gate. */
    void addWriter(String name, int size) {
        world.spawn(name, () -> {
            world.turn("queues a task", "writes and flushes a row of " + size + " bytes");
            client.channel.writeAndFlush(world.trial.memory.buffer(size).writerIndex(size));
        });
    }

    private void writeRows(Waiting waiting) {
        for (int size : rows) {
            if (!waiting.letsThrough(client.channel)) {
                return;
            }
            world.turn("queues a task", "writes a row of " + size + " bytes");
            client.channel.write(world.trial.memory.buffer(size).writerIndex(size));
            if (flushesEachRow) {
                flush();
            }
            written++;
        }
        flush();
    }

    private void flush() {
        world.turn("queues a task", "asks for a flush");
        client.channel.flush();
    }
}
