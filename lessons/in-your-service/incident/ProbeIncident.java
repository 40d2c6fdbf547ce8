import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.rig.Reflect;
import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.PendingWriteQueue;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/** Leaves bytes in each place that the closing page names, and expects the reading that it gives. */
final class ProbeIncident {
    private final Trial trial = new Trial("");
    /** The probe reads the metric that Netty's own allocators have. */
    private final UnpooledByteBufAllocator allocator = new UnpooledByteBufAllocator(true);

    void broken() throws Exception {
        Connection inTasks = connect();
        trial.onThread("app", () -> inTasks.channel.writeAndFlush(trial.memory.bufferOf("x".repeat(1000))));
        expect("In tasks", probe(inTasks), "tasks=1 pending=0 flushed=0");

        Connection rejected = connect();
        ChannelPromise promise = rejected.channel.newPromise();
        expectThat(isRejectedByAFullQueue(rejected, promise), "The write did not throw");
        expect("A rejected event", probe(rejected), "tasks=0 pending=100032 flushed=0");
        expectThat(!promise.isDone(), "The promise is done");

        Connection unflushed = connect();
        unflushed.channel.write(trial.memory.bufferOf("x".repeat(1000)));
        expect("Unflushed", probe(unflushed), "tasks=0 pending=1096 flushed=0 unflushed");

        Connection full = connect();
        full.channel.writeAndFlush(trial.memory.bufferOf("x".repeat(5000)));
        expect("Behind a full socket", probe(full), "tasks=0 pending=5096 flushed=1");

        Connection inHandler = connect(new ChunkedWriteHandler());
        expectThat(!inHandler.channel.write(trial.memory.bufferOf("x".repeat(1000))).isDone(), "The promise is done");
        expect("Inside a handler", probe(inHandler), "tasks=0 pending=0 flushed=0");

        Connection inCountedQueue = connect(new CountedQueue());
        inCountedQueue.channel.writeAndFlush(trial.memory.bufferOf("x".repeat(1000)));
        expect("In a PendingWriteQueue", probe(inCountedQueue), "tasks=0 pending=1064 flushed=0");

        SslHandler tls = awaitingHandshake();
        Connection inTls = connect(tls);
        inTls.channel.writeAndFlush(trial.memory.bufferOf("x".repeat(1000)));
        expectThat(!tls.handshakeFuture().isDone(), "The handshake is over");
        expect("Awaiting a handshake", probe(inTls), "tasks=0 pending=1000 flushed=0");

        Connection nowhere = connect();
        expectThat(nowhere.channel.writeAndFlush("no encoder takes this").cause() != null, "It did not fail");
        expect("Nowhere", probe(nowhere), "tasks=0 pending=0 flushed=0");
    }

    void repaired() {
        Connection client = connect();
        client.channel.writeAndFlush(allocator.directBuffer(5000).writeZero(5000));
        expect("Direct memory of the channel's allocator", WriteProbe.directMemory(client.channel), 5000);
        expect("That of another", PooledByteBufAllocator.DEFAULT.metric().usedDirectMemory(), 0);
        trial.readToTheEnd(client);
        expect("Drained", probe(client), "tasks=0 pending=0 flushed=0");
        client.channel.close();
        expect("Closed", probe(client), "");
    }

    /** Another thread writes past the high mark while the loop's queue has no room. */
    private boolean isRejectedByAFullQueue(Connection connection, ChannelPromise promise) {
        Object loop = connection.channel.eventLoop();
        Queue<Runnable> usual = Reflect.get(loop, "taskQueue");
        Reflect.set(loop, "taskQueue", new ArrayBlockingQueue<Runnable>(1, false, List.<Runnable>of(() -> {})));
        AtomicBoolean isRejected = new AtomicBoolean();
        trial.onThread("app", () -> {
            try {
                connection.channel.write(trial.memory.bufferOf("x".repeat(100_000)), promise);
            } catch (RejectedExecutionException e) {
                isRejected.set(true);
            }
        });
        Reflect.set(loop, "taskQueue", usual);
        return isRejected.get();
    }

    private static SslHandler awaitingHandshake() throws Exception {
        SSLEngine engine = SSLContext.getDefault().createSSLEngine();
        engine.setUseClientMode(false);
        SslHandler handler = new SslHandler(engine);
        handler.setHandshakeTimeoutMillis(0);
        return handler;
    }

    private Connection connect(ChannelHandler... handlers) {
        Connection connection = trial.connect(4096, WriteBufferWaterMark.DEFAULT, handlers);
        connection.channel.config().setAllocator(allocator);
        trial.settle();
        return connection;
    }

    private String probe(Connection connection) {
        List<String> readings = new ArrayList<>();
        WriteProbe.probe(connection.channel, reading -> readings.add(
                "tasks=%d pending=%d flushed=%d".formatted(reading.tasks(), reading.pending(), reading.flushed())
                        + (reading.hasUnflushed() ? " unflushed" : "")));
        trial.settle();
        return String.join(", ", readings);
    }

    private static final class CountedQueue extends ChannelOutboundHandlerAdapter {
        private PendingWriteQueue queue;

        @Override
        public void handlerAdded(ChannelHandlerContext ctx) {
            queue = new PendingWriteQueue(ctx);
        }

        @Override
        public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
            queue.add(message, promise);
        }
    }
}
