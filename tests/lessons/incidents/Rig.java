import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/**
 * Netty's own NIO channels and event loop, on scripted sockets. The thread that makes the rig is
 * the loop's, and nothing happens until that thread asks for it, so no run depends on timing.
 */
final class Rig {
    interface Work { void run() throws Exception; }

    /** The marks of most chapters' runs. */
    static final WriteBufferWaterMark SMALL_MARKS = new WriteBufferWaterMark(1024, 2048);

    private final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(true);
    private final SteppedLoop stepped = new SteppedLoop(Thread.currentThread());
    private final List<Connection> connections = new ArrayList<>();

    /** A further channel on the loop. Its handlers have seen channelActive when this returns. */
    Connection connect(int sendBufferSize, WriteBufferWaterMark marks, ChannelHandler... handlers)
            throws SocketException {
        Connection connection = new Connection(sendBufferSize);
        NioSocketChannel channel = connection.channel;
        channel.config().setAllocator(allocator).setWriteBufferWaterMark(marks);
        channel.pipeline().addLast(handlers);
        connections.add(connection);
        stepped.loop.register(channel);
        run();
        return connection;
    }

    /** Flushes each socket that waits for room and has it, and then runs tasks until none is left. */
    void run() {
        connections.forEach(Connection::select);
        while (runTask()) {}
    }

    /** Runs one queued task. False if there was none. */
    boolean runTask() {
        Runnable task = stepped.tasks.poll();
        if (task != null) {
            task.run();
        }
        return task != null;
    }

    /** Does the work off the loop, and waits for it to end. The loop stands still meanwhile. */
    void onAnotherThread(Work work) throws Exception {
        FutureTask<Void> task = new FutureTask<>(() -> {
            work.run();
            return null;
        });
        new Thread(task).start();
        task.get();
    }

    /** The peer reads and the loop runs, by turns, until no more comes. */
    void readToTheEnd(Connection connection) {
        do {
            connection.peerReads(Long.MAX_VALUE);
            run();
        } while (connection.socket.held > 0);
    }

    /**
     * Brings the loop's timers nearer, and runs those that are then due. Netty's clock cannot be
     * stopped, so real time counts as well: use delays of hours, which no slow machine can reach.
     */
    void skip(Duration time) {
        Queue<ScheduledFuture<?>> timers = Reflect.get(stepped.loop, "scheduledTaskQueue");
        if (timers != null) {
            for (Object timer : timers) {
                Reflect.set(timer, "deadlineNanos", Reflect.<Long>get(timer, "deadlineNanos") - time.toNanos());
            }
            while (!timers.isEmpty() && timers.peek().getDelay(TimeUnit.NANOSECONDS) <= 0) {
                ((Runnable) timers.poll()).run();
            }
        }
        run();
    }

    /** A direct buffer that holds the text. */
    ByteBuf buffer(String text) {
        return allocator.directBuffer(text.length()).writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    /** The capacity of all buffers, the rig's and its channels', that are not yet released. */
    long liveBytes() {
        return allocator.metric().usedDirectMemory() + allocator.metric().usedHeapMemory();
    }
}
