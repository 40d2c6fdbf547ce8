package lesson17;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.shown;

import highwater.trial.Connection;
import highwater.trial.Memory;
import highwater.trial.Trial;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.WriteBufferWaterMark;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One connection to the broker. Rule 1 and the order are checked as each write passes the gate. */
final class Link {
    private static final String MUST_COUNT = "Each held write must count towards pending, or a producer that asks isWritable() "
            + "is never stopped. A PendingWriteQueue charges for what it holds.";

    final Application application = new Application();
    final List<ChannelPromise> promises = new ArrayList<>();
    /** The index of a write that fails just after it has passed the gate, as if it could not be encoded. */
    int refused = -1;
    private final Trial trial;
    private final int highMark;
    private final Shipper shipper;
    private final Memory memory = new Memory();
    private final List<String> made = new ArrayList<>();
    private final List<ByteBuf> buffers = new ArrayList<>();
    private Connection connection;
    private int passed;
    private boolean hasLoginPassed;
    private boolean isAccepted;

    Link(Trial trial, WriteBufferWaterMark marks, int batchesToShip) {
        this(trial, marks, batchesToShip, link -> {});
    }

    Link(Trial trial, WriteBufferWaterMark marks, int batchesToShip, Consumer<Link> beforeActive) {
        this.trial = trial;
        highMark = marks.high();
        shipper = new Shipper(batchesToShip);
        shipper.beforeWrite = batch -> {
            made.add(batch);
            expectLittleHeld();
        };
        trial.step("the connection is up; the high mark is " + shown(highMark));
        trial.connect(4096, marks, opened -> {
            connection = opened;
            opened.channel.config().setAllocator(memory);
            opened.channel.pipeline().addLast("outlet", new Outlet()).addLast("gate", new LoginGate())
                    .addLast("application", application).addLast("shipper", shipper);
            beforeActive.accept(this);
        });
        trial.settle();
        expect("What the broker has got", connection.sentText().strip(), Login.REQUEST.strip(),
                "The gate writes and flushes the login when the channel becomes active.");
    }

    Link(Trial trial) {
        this(trial, Trial.SMALL_MARKS, 0);
    }

    Channel channel() {
        return connection.channel;
    }

    void writeNow(int size) {
        String text = Shipper.padded("write " + (made.size() + 1) + " ", size);
        ByteBuf buffer = memory.bufferOf(text);
        ChannelPromise promise = channel().newPromise();
        made.add(text);
        buffers.add(buffer);
        promises.add(promise);
        channel().writeAndFlush(buffer, promise);
    }

    void write(int count, int size) {
        trial.step("the program writes and flushes " + count + " x " + size + " bytes");
        for (int done = 0; done < count; done++) {
            writeNow(size);
            int last = promises.size() - 1;
            expectThat(isAccepted || promises.get(last).isDone() || buffers.get(last).refCnt() > 0,
                    "A message was released while its write still waits.\n"
                    + "Whoever gets a buffer from write() owns it. Once you have added it to a queue, do not release it.");
        }
        trial.settle();
    }

    void brokerSends(String text, String caption) {
        trial.step(caption);
        connection.peerSends(text);
        trial.settle();
    }

    void accept() {
        accept("the broker accepts the login");
    }

    void accept(String caption) {
        isAccepted = true;
        brokerSends(Login.WELCOME, caption);
    }

    void loseConnection() {
        trial.step("the broker resets the connection");
        connection.peerResets();
        trial.settle();
    }

    void removeGate() {
        trial.step("the gate is removed from the pipeline");
        if (channel().pipeline().get("gate") != null) {
            channel().pipeline().remove("gate");
        }
        trial.settle();
    }

    void expectCounted(int count, int size) {
        expectThat(connection.pending() >= count * size, "The gate holds " + shown(count * size) + " bytes, and pending is "
                + shown(connection.pending()) + ".\n" + MUST_COUNT);
    }

    void expectShipped(int batches) {
        expect("Batches that the shipper has written", shipper.written, batches,
                "The shipper starts at channelActive, and goes on at channelWritabilityChanged. The gate must pass both events on.");
    }

    void readEverything() {
        trial.step("the broker reads until no more comes");
        trial.readToTheEnd(connection);
        expectThat(channel().isOpen(), "The channel was closed.\nThe broker accepted the login, however long it took.");
        expect("Writes that have passed the gate", passed, made.size(),
                "Once the login is accepted no write may stay in the gate. That includes one which a listener or a handler makes "
                + "while the gate is passing writes on, or is flushing.");
        expectThat(!connection.hasUnflushed(), "Writes that were flushed wait in the outbound buffer, unflushed.\n"
                + "A flush that came while they were held did nothing for them. Flush after passing them on, and let every later "
                + "flush through.");
        for (int write = 0; write < promises.size(); write++) {
            expectThat(promises.get(write).isSuccess() || write == refused,
                    "Write " + (write + 1) + " was sent, and its promise has not succeeded.\n"
                    + "Pass each message on with the promise that came with it.");
        }
        expectNothingLeft();
    }

    void expectAllFailed() {
        for (int write = 0; write < promises.size(); write++) {
            ChannelPromise promise = promises.get(write);
            String outcome = !promise.isDone() ? "not done" : promise.isSuccess() ? "succeeded" : "failed";
            expect("The promise of write " + (write + 1), outcome, "failed",
                    "This write can never be sent, and Netty does not know of the gate's queue. Fail what is held when the "
                    + "gate leaves the pipeline, which it also does at the very end of a close.");
        }
        expectNothingLeft();
    }

    private void expectMayPass(String text) {
        if (!hasLoginPassed) {
            hasLoginPassed = true;
            expectThat(text.equals(Login.REQUEST), "The first write to leave the gate was not the login.\n"
                    + "The gate writes and flushes the login when the channel becomes active.");
            return;
        }
        expectThat(isAccepted, "A write passed the gate, and the login has not been accepted.\n"
                + "Until then every write stays in the gate, or fails.");
        int number = made.indexOf(text) + 1;
        expectThat(number > 0, "A message passed the gate that the program never wrote.\nPass each message on as it came.");
        passed++;
        expectThat(number == passed, "Write " + number + " passed the gate when it was the turn of write " + passed + ".\n"
                + "Writes go on once each and in order. Passing one on can call a listener or a handler that writes, and that "
                + "new write belongs behind all that are still held.");
    }

    private void expectLittleHeld() {
        int held = (made.size() - passed) * Shipper.BATCH_SIZE;
        expectThat(held <= highMark + Shipper.BATCH_SIZE,
                "The shipper has " + shown(held) + " bytes for the gate to hold, and the channel is still writable.\n" + MUST_COUNT);
    }

    private void expectNothingLeft() {
        expect("Pending", connection.pending(), 0, "No write waits any more, so every charge must have been refunded. That "
                + "includes the charge for a write that joined the queue while it was being emptied.");
        expect("Written buffers not yet released", buffers.stream().filter(buffer -> buffer.refCnt() > 0).count(), 0,
                "Every write is over. A message is released once, by the queue or by Netty, so do not retain one to hold it.");
        expect("Other buffers not yet released", memory.buffers(), 0,
                "A handler must release a message that it reads and does not pass on, such as the broker's answer.");
    }

    /** Stands between the gate and the socket, and sees each write that passes the gate. */
    private final class Outlet extends ChannelOutboundHandlerAdapter {
        @Override
        public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            expectThat(message instanceof ByteBuf buffer && buffer.refCnt() > 0,
                    "What passed the gate is not a buffer, or has been released.\nPass each message on as it came, and release "
                    + "none that you pass on. PendingWriteQueue.remove() releases its message.");
            ByteBuf buffer = (ByteBuf) message;
            expectMayPass(buffer.toString(StandardCharsets.ISO_8859_1));
            if (refused >= 0 && passed == refused + 1) {
                buffer.release();
                promise.tryFailure(new IOException("this one cannot be encoded"));
            } else {
                ctx.write(message, promise);
            }
        }
    }
}
