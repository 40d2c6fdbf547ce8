package lesson13;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.failure;
import static highwater.trial.Expect.shown;

import highwater.rig.VirtualClock;
import highwater.trial.Connection;
import highwater.trial.Memory;
import highwater.trial.Trial;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.WriteBufferWaterMark;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One client and its batcher. */
final class Client {
    /** The thread that publishes. */
    enum From { FEED, LOOP }

    static final int LEAST_BATCH = 8;

    private static final int TICK_SIZE = 40;
    private static final int TASK_MICROS = 50;
    private static final WriteBufferWaterMark ROOMY_MARKS = new WriteBufferWaterMark(8 << 20, 16 << 20);

    final Connection connection;
    /** Ends the advice on ticks that stay unflushed, where a test is after one mistake. */
    String likelyCause = "";
    private final Trial trial;
    private final Memory memory = new Memory();
    private final StringBuilder wanted = new StringBuilder();
    /** Since all were last seen to be sent. */
    private final List<ChannelFuture> writes = new ArrayList<>();
    private int published;
    private int ticksBeforeBurst;
    private int callsBeforeBurst;

    Client(Trial trial, int socketSize, WriteBufferWaterMark marks) {
        this.trial = trial;
        connection = trial.connect(socketSize, marks, opened -> opened.channel.pipeline().addFirst("batcher", new Batcher()));
    }

    Client(Trial trial) {
        this(trial, 1 << 20, ROOMY_MARKS);
    }

    static String textOf(int tick) {
        String start = "tick " + tick;
        return start + ".".repeat(TICK_SIZE - start.length());
    }

    ChannelFuture writeTick() {
        ChannelFuture write = connection.channel.write(nextTick());
        writes.add(write);
        return write;
    }

    void writeAndFlush(int count) {
        for (int tick = 0; tick < count; tick++) {
            writes.add(connection.channel.writeAndFlush(nextTick()));
        }
    }

    /** Begins a burst. */
    void publish(int count, From thread) {
        trial.step("the " + nameOf(thread) + " writes and flushes " + shown(count) + (count == 1 ? " tick" : " ticks"));
        beginBurst();
        run(thread, () -> writeAndFlush(count));
    }

    void publish(int count) {
        publish(count, From.FEED);
    }

    void beginBurst() {
        ticksBeforeBurst = published;
        callsBeforeBurst = connection.sendCalls;
    }

    void expectAllSent() {
        trial.step("the loop runs until it has nothing to do");
        trial.settle();
        if (ticksSent() != published) {
            expect("Ticks that the kernel has taken", ticksSent(), published, whyNotSent());
        }
        expectThat(connection.sentText().contentEquals(wanted), "The ticks were not sent once each and in order.");
        expect("Ticks not yet released", memory.buffers(), 0,
                "Every tick has gone, and one is still retained. Netty releases a tick once, if you pass it on.");
        expectThat(writes.stream().allMatch(ChannelFuture::isSuccess), "A tick has been sent, and its write has not succeeded.\n"
                + "Pass each write on with the promise that it came with, or its listeners wait for ever.");
        writes.clear();
    }

    void expectBurstSentInFewCalls() {
        expectAllSent();
        int ticks = published - ticksBeforeBurst;
        int calls = connection.sendCalls - callsBeforeBurst;
        int budget = (ticks + LEAST_BATCH - 1) / LEAST_BATCH;
        expectThat(calls <= budget, "A burst of " + shown(ticks) + " ticks took " + shown(calls) + " system calls, and the "
                + "budget is " + shown(budget) + ".\nEach flush that you pass on is a system call. While more ticks are on their "
                + "way, hold it back until you have at least " + LEAST_BATCH
                + (connection.channel.isWritable() ? "." : ", even while the channel is unwritable."));
    }

    /**
     * The first tasks are the burst's ticks, so tick N reaches the batcher after N of them. The batcher may queue one of its
     * own for each tick, and those take no time.
     */
    void workThroughTheBurst() {
        trial.step("the loop works through its queue, at " + TASK_MICROS + " microseconds a task");
        int freeTasks = published - ticksBeforeBurst;
        for (int tasks = ticksBeforeBurst; ticksSent() < published && trial.queuedTasks() > 0;) {
            long heldMicros = (tasks - ticksSent()) * TASK_MICROS;
            if (heldMicros > 1000) {
                throw failure("Tick " + shown(ticksSent() + 1) + " has been held for " + shown(heldMicros) + " microseconds, and "
                        + "the limit is 1,000.\nA task or a timer waits its turn at the back of a long queue. Also pass a flush on "
                        + "once you hold enough of them.");
            }
            trial.runTask();
            if (tasks < published || --freeTasks < 0) {
                tasks++;
                VirtualClock.advance(Duration.ofNanos(1000L * TASK_MICROS));
            }
        }
    }

    void sendFromAListenerAfter(int count) {
        likelyCause = "This listener runs, and flushes again, from inside your flush. So reset your fields before you call "
                + "ctx.flush(), and not after.";
        trial.step("the loop sends " + (count == 1 ? "a tick, which" : count + " ticks, the last of which")
                + " has a listener that sends another");
        writeAndFlush(count - 1);
        writeTick().addListener(sent -> writeAndFlush(1));
        connection.channel.flush();
        expectAllSent();
    }

    void closeAfter(int count, From thread) {
        publish(count, thread);
        trial.step("the " + nameOf(thread) + " closes the channel");
        ChannelPromise closed = connection.channel.newPromise();
        run(thread, () -> connection.channel.close(closed));
        trial.settle();
        expect("Ticks that the kernel has taken", ticksSent(), published, "A close fails whatever is unflushed, and does not wait "
                + "for your task. Without the batcher these ticks would have gone, so pass on the flush that you hold first.");
        expectThat(!connection.channel.isOpen() && closed.isSuccess(),
                "The close has not succeeded.\nPass it on with the promise that it came with.");
    }

    private static String nameOf(From thread) {
        return thread == From.FEED ? "feed" : "loop";
    }

    private void run(From thread, Runnable work) {
        if (thread == From.LOOP) {
            work.run();
        } else {
            trial.onThread(nameOf(thread), work);
        }
    }

    private long ticksSent() {
        return connection.socket.sent / TICK_SIZE;
    }

    private ByteBuf nextTick() {
        String text = textOf(published++);
        wanted.append(text);
        return memory.bufferOf(text);
    }

    private String whyNotSent() {
        if (!connection.channel.isOpen()) {
            return "The channel is closed, and nobody asked for that.";
        }
        if (ticksSent() > published) {
            return "Each tick must be sent once.";
        }
        boolean isUnflushed = connection.hasUnflushed();
        if (trial.movesWithTheClock()) {
            return "The loop is asleep, and the rest are waiting for a timer. That delays every lone tick, and saves nothing. "
                    + "Flush as soon as the queued work is done.";
        }
        return isUnflushed
                ? "The rest are unflushed, and the loop is asleep. Nothing is going to flush them. Each time that you hold a flush "
                        + "back, something must be sure to pass it on." + (likelyCause.isEmpty() ? "" : " " + likelyCause)
                : "They are not in the outbound buffer, so they were dropped or kept. Let every write through: it costs no system "
                        + "call. Only flushes need holding back.";
    }
}
