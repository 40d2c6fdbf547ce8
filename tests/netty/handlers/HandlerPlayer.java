import highwater.rig.ScriptedSocket;
import highwater.rig.SteppedLoop;
import highwater.rig.VirtualClock;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelId;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.channel.PendingWriteQueue;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.traffic.ChannelTrafficShapingHandler;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.logging.LogManager;

/** Plays a script of handlers/generate on real channels, all on this thread. player.cpp is its twin. */
public final class HandlerPlayer {
    private static final PooledByteBufAllocator POOLED = new PooledByteBufAllocator(true);

    private record Connection(NioSocketChannel channel, ScriptedSocket socket) {}

    /** A group goes through its channels in the order of their hash codes. */
    private record Number(int value) implements ChannelId {
        @Override public String asShortText() { return "c" + value; }
        @Override public String asLongText() { return asShortText(); }
        @Override public int compareTo(ChannelId other) { return hashCode() - other.hashCode(); }
        @Override public int hashCode() { return value; }
        @Override public boolean equals(Object other) { return other instanceof Number number && number.value == value; }
    }

    private static int nextNumber;

    private final StringBuilder transcript = new StringBuilder();
    private final SteppedLoop loop = new SteppedLoop(Thread.currentThread());
    private final ChannelGroup group = new DefaultChannelGroup(loop.loop);
    private final List<Connection> connections = new ArrayList<>();
    private final Map<Long, ChannelPromise> promises = new HashMap<>();
    private int messages;

    private HandlerPlayer() {}

    public static void main(String[] arguments) throws IOException {
        LogManager.getLogManager().reset();
        boolean save = arguments[0].equals("--save");
        for (String file : List.of(arguments).subList(save ? 1 : 0, arguments.length)) {
            String transcript = new HandlerPlayer().play(Files.readAllLines(Path.of(file)));
            if (save) {
                Files.writeString(Path.of(file.replaceFirst("\\.scenario$", "") + ".transcript"), transcript);
            } else {
                System.out.print(transcript);
            }
        }
        System.exit(0);
    }

    private String play(List<String> lines) throws IOException {
        for (String line : lines) {
            transcript.append(line).append('\n');
            List<String> all = List.of(line.split(" "));
            List<String> words = all.stream().filter(word -> !word.matches("\\d+")).toList();
            step(words, all.stream().filter(word -> word.matches("\\d+")).mapToLong(Long::parseLong).toArray());
            connections.forEach(each -> event("= " + State.describe(each.channel, loop, each.socket)));
        }
        return transcript.toString();
    }

    private void step(List<String> words, long[] n) throws IOException {
        switch (words.get(0)) {
            case "connect" -> connect((int) n[0], new WriteBufferWaterMark((int) n[1], (int) n[2]));
            case "run" -> run();
            case "wait" -> {
                VirtualClock.advance(Duration.ofMillis(n[0]));
                loop.queueDueTimers();
            }
            case "cancel" -> event("cancelled " + State.yesNo(promises.containsKey(n[0]) && promises.get(n[0]).cancel(false)));
            case "broadcast" -> {
                String name = "m" + (messages + 1);
                group.writeAndFlush(message(words.get(1), n), channel -> !words.contains("if-writable") || channel.isWritable())
                        .addListener(done -> event("done " + name + (done.isSuccess() ? " ok" : " failed")));
            }
            default -> act(connections.get(Integer.parseInt(words.get(0).substring(1))), words.subList(1, words.size()), n);
        }
    }

    private void act(Connection connection, List<String> words, long[] n) throws IOException {
        Channel channel = connection.channel;
        ChannelPipeline pipeline = channel.pipeline();
        switch (words.get(0)) {
            case "add" -> pipeline.addFirst(words.get(1), Parts.handler(words.get(2), n));
            case "replace" -> pipeline.replace(words.get(1), words.get(2), Parts.handler(words.get(3), n));
            case "remove" -> pipeline.remove(words.get(1));
            case "write" -> write(channel, words, n);
            case "flush" -> channel.flush();
            case "close" -> channel.close();
            case "peer-reads" -> connection.socket.held = Math.max(0, connection.socket.held - n[0]);
            case "peer-writes" -> pipeline.fireChannelRead(Unpooled.EMPTY_BUFFER).fireChannelReadComplete();
            case "limit" -> {
                ChannelTrafficShapingHandler shaper = (ChannelTrafficShapingHandler) pipeline.get(words.get(1));
                shaper.setWriteLimit(n[0]);
            }
            default -> useQueue(((Parts.Holder) pipeline.get(words.get(1))).queue, words.get(0));
        }
    }

    private void useQueue(PendingWriteQueue queue, String verb) {
        switch (verb) {
            case "pass" -> queue.removeAndWrite();
            case "pass-all" -> report("all", queue.removeAndWriteAll());
            case "fail" -> queue.removeAndFail(new IOException());
            case "fail-all" -> queue.removeAndFailAll(new IOException());
            default -> {
                ChannelPromise dropped = queue.remove();
                event("dropped " + State.yesNo(dropped != null && dropped.trySuccess()));
            }
        }
        event("queue size=" + queue.size() + " bytes=" + queue.bytes());
    }

    private void connect(int sendBuffer, WriteBufferWaterMark marks) throws IOException {
        String name = "c" + connections.size();
        nextNumber = connections.size();
        ScriptedSocket socket = new ScriptedSocket(sendBuffer, call -> event(name + " " + call));
        NioSocketChannel channel = new NioSocketChannel(socket) {
            @Override protected ChannelId newId() { return new Number(nextNumber); }
        };
        channel.config().setAllocator(POOLED).setWriteBufferWaterMark(marks);
        channel.pipeline().addLast(new Observer(name));
        connections.add(new Connection(channel, socket));
        loop.loop.register(channel);
        run();
        group.add(channel);
    }

    private void run() {
        for (Connection each : connections) {
            if (loop.wants(each.socket, SelectionKey.OP_WRITE) && each.socket.readyForWrite()) {
                each.channel.unsafe().forceFlush();
            }
        }
        while (!loop.tasks.isEmpty()) {
            loop.runTask();
        }
    }

    private Object message(String kind, long[] n) throws IOException {
        String name = "m" + ++messages;
        return Parts.message(messages, kind, n, () -> event("release " + name));
    }

    private void write(Channel channel, List<String> words, long[] n) throws IOException {
        Object message = message(words.get(1), n);
        ChannelPromise promise = words.contains("void") ? channel.voidPromise() : channel.newPromise();
        if (!promise.isVoid()) {
            promises.put((long) messages, promise);
            report("m" + messages, promise);
        }
        if (words.contains("flush")) {
            channel.writeAndFlush(message, promise);
        } else {
            channel.write(message, promise);
        }
    }

    private void report(String name, Future<?> future) {
        if (future != null) {
            future.addListener(done -> event("done " + name + " " + (done.isSuccess() ? "ok" : Transcript.cause(done.cause()))));
        }
    }

    private void event(String text) {
        transcript.append("  ").append(text).append('\n');
    }

    private final class Observer extends ChannelInboundHandlerAdapter {
        private final String name;

        Observer(String name) {
            this.name = name;
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object happened) {
            if (happened instanceof IdleStateEvent idle) {
                event(name + " " + idle.state().name().toLowerCase(Locale.ROOT) + " first=" + State.yesNo(idle.isFirst()));
            }
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            event(name + " writable=" + State.yesNo(context.channel().isWritable()));
        }

        @Override public void channelInactive(ChannelHandlerContext context) { event(name + " inactive"); }
        @Override public void exceptionCaught(ChannelHandlerContext context, Throwable cause) { event(name + " exception " + Transcript.cause(cause)); }
    }
}
