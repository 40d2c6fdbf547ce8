import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.nio.AbstractNioChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Plays one scenario on a real NioSocketChannel and writes down what can be observed. */
final class Player implements AutoCloseable {
    private static final ByteBufAllocator POOLED = new PooledByteBufAllocator(true, 1, 1, 8192, 9);
    private static final Set<String> SETUP = Set.of("netty", "sndbuf", "spin", "auto-close", "watermarks", "handler", "show");

    private interface Body { void run() throws Exception; }

    private final StringBuilder transcript = new StringBuilder();
    private final Map<String, ExecutorService> threads = new HashMap<>();
    private final Map<String, ChannelPromise> promises = new HashMap<>();
    private final Map<String, List<List<String>>> reactions = new HashMap<>();
    private final Set<Runnable> seenTasks = Collections.newSetFromMap(new IdentityHashMap<>());
    private ScriptedSocket socket;
    private SteppedLoop loop;
    private NioSocketChannel channel;
    private boolean showPool;
    private int messages;

    String play(List<String> text) {
        List<List<String>> lines = text.stream().map(line -> line.replaceFirst("#.*", "").strip())
                .filter(line -> !line.isEmpty()).map(line -> List.of(line.split("\\s+"))).toList();
        try {
            on("loop", () -> connect(lines.stream().filter(line -> SETUP.contains(line.get(0))).toList()));
            for (List<String> line : unroll(lines.iterator())) {
                if (!SETUP.contains(line.get(0))) {
                    step(line);
                }
            }
        } catch (Exception e) {
            event("broken " + (e instanceof ExecutionException ? e.getCause() : e));
        }
        return transcript.toString();
    }

    @Override
    public void close() {
        threads.values().forEach(ExecutorService::shutdown);
    }

    /** Reads up to the matching "end", with each "repeat N" block written out N times. */
    private static List<List<String>> unroll(Iterator<List<String>> lines) {
        List<List<String>> unrolled = new ArrayList<>();
        while (lines.hasNext()) {
            List<String> line = lines.next();
            if (line.get(0).equals("end")) {
                break;
            } else if (line.get(0).equals("repeat")) {
                Collections.nCopies(Integer.parseInt(line.get(1)), unroll(lines)).forEach(unrolled::addAll);
            } else {
                unrolled.add(line);
            }
        }
        return unrolled;
    }

    private void connect(List<List<String>> setup) throws Exception {
        int sndbuf = setup.stream().filter(line -> line.get(0).equals("sndbuf"))
                .mapToInt(line -> Integer.parseInt(line.get(1))).findFirst().orElse(65536);
        socket = new ScriptedSocket(sndbuf, this::event);
        loop = new SteppedLoop(Thread.currentThread(), this::queued, () -> event("wakeup"));
        channel = new NioSocketChannel(socket);
        channel.config().setAllocator(POOLED);
        for (List<String> line : setup) {
            switch (line.get(0)) {
                case "spin" -> channel.config().setWriteSpinCount(Integer.parseInt(line.get(1)));
                case "auto-close" -> channel.config().setAutoClose(line.get(1).equals("on"));
                case "watermarks" -> act(line);
                case "handler" -> channel.pipeline().addLast(handler(line));
                case "show" -> showPool = true;
                default -> {}
            }
        }
        channel.pipeline().addLast(new Observer());
        loop.loop.register(channel);
        runTasks();
        loop.setAsleep(true);
    }

    private static ChannelHandler handler(List<String> line) throws ReflectiveOperationException {
        if (line.get(1).equals("encoder")) {
            return new Messages.Encoder();
        }
        return (ChannelHandler) Class.forName("io.netty.handler.flush.FlushConsolidationHandler")
                .getConstructor(int.class, boolean.class).newInstance(Integer.parseInt(line.get(2)), true);
    }

    private void step(List<String> line) throws Exception {
        transcript.append(String.join(" ", line)).append('\n');
        switch (line.get(0)) {
            case "peer" -> peer(line);
            case "socket" -> socket.limitPerCall = line.get(2).equals("none") ? Long.MAX_VALUE : Long.parseLong(line.get(2));
            case "on" -> arm(line);
            case "wait" -> {}  // No scenario sets a timer, so time alone changes nothing.
            case "loop" -> {
                loop.setAsleep(false);
                on("loop", () -> act(line.subList(1, line.size())));
                loop.setAsleep(loop.tasks.isEmpty());
            }
            default -> on(line.get(0), () -> act(line.subList(1, line.size())));
        }
        if (!channel.isOpen() && loop.tasks.isEmpty() && !promises.values().stream().allMatch(ChannelPromise::isDone)) {
            throw new IllegalStateException("a promise outlived the channel");
        }
        event(State.describe(channel, loop, socket));
    }

    private void peer(List<String> line) {
        if (line.get(1).equals("reset")) {
            socket.reset = true;
        } else {
            socket.held = line.get(2).equals("all") ? 0 : Math.max(0, socket.held - Long.parseLong(line.get(2)));
        }
    }

    private void arm(List<String> line) {
        int action = line.get(1).equals("done") ? 3 : 2;
        reactions.computeIfAbsent(line.get(action - 1), trigger -> new ArrayList<>()).add(line.subList(action, line.size()));
    }

    private void react(String trigger) throws Exception {
        List<List<String>> armed = reactions.remove(trigger);
        for (List<String> action : armed == null ? List.<List<String>>of() : armed) {
            act(action);
        }
    }

    private void act(List<String> words) throws Exception {
        String last = words.get(words.size() - 1);
        if (last.matches("x\\d+")) {
            for (int i = Integer.parseInt(last.substring(1)); i > 0; i--) {
                act(words.subList(0, words.size() - 1));
            }
            return;
        }
        ChannelOutboundBuffer buffer = channel.unsafe().outboundBuffer();
        switch (words.get(0)) {
            case "write", "write-flush" -> write(words);
            case "flush" -> channel.flush();
            case "close" -> channel.close();
            case "shutdown-output" -> channel.shutdownOutput();
            case "cancel" -> event("cancel " + last + " -> " + State.yesNo(promises.containsKey(last) && promises.get(last).cancel(false)));
            case "user-bit" -> {
                if (buffer != null) {
                    buffer.setUserDefinedWritability(Integer.parseInt(words.get(1)), last.equals("clear"));
                }
            }
            case "watermarks" -> {
                channel.config().setWriteBufferLowWaterMark(0);
                channel.config().setWriteBufferHighWaterMark(Integer.parseInt(last));
                channel.config().setWriteBufferLowWaterMark(Integer.parseInt(words.get(1)));
            }
            case "ask" -> event("answer before_unwritable=" + Reflect.call(channel, "bytesBeforeUnwritable")
                    + " before_writable=" + Reflect.call(channel, "bytesBeforeWritable"));
            case "task" -> runTask();
            case "select" -> select();
            case "run" -> {
                select();
                runTasks();
            }
            default -> throw new IllegalArgumentException("unknown action " + words);
        }
    }

    private void write(List<String> words) throws Exception {
        boolean isVoid = words.get(words.size() - 1).equals("void");
        String name = "m" + ++messages;
        Object message = Messages.create(messages, words.subList(1, words.size() - (isVoid ? 1 : 0)), () -> event("release " + name));
        ChannelPromise promise = isVoid ? channel.voidPromise() : channel.newPromise();
        if (!isVoid) {
            promises.put(name, promise);
            promise.addListener(future -> {
                event("done " + name + " " + (future.isSuccess() ? "ok" : cause(future.cause())));
                react(name);
            });
        }
        if (words.get(0).equals("write")) {
            channel.write(message, promise);
        } else {
            channel.writeAndFlush(message, promise);
        }
    }

    private void select() {
        if (loop.wantsWrite(socket) && socket.readyForWrite()) {
            ((AbstractNioChannel.NioUnsafe) channel.unsafe()).forceFlush();
        }
    }

    private void runTask() {
        if (!loop.tasks.isEmpty()) {
            loop.tasks.poll().run();
        }
    }

    private void runTasks() {
        while (!loop.tasks.isEmpty()) {
            runTask();
        }
    }

    private void queued(Runnable task) {
        if (showPool && task.getClass().getSimpleName().equals("WriteTask")) {
            event(seenTasks.add(task) ? "task new" : "task reused");
        }
    }

    private void on(String thread, Body body) throws Exception {
        threads.computeIfAbsent(thread, name -> Executors.newSingleThreadExecutor()).submit(() -> {
            body.run();
            return null;
        }).get(5, TimeUnit.SECONDS);  // A corrupted buffer can make Netty spin for ever.
    }

    private void event(String text) {
        transcript.append("  ").append(text).append('\n');
    }

    static String cause(Throwable cause) {
        if (cause instanceof CancellationException) {
            return "cancelled";
        }
        return switch (cause.getClass().getSimpleName().replace("Stackless", "")) {
            case "ClosedChannelException" -> "closed";
            case "IOException" -> "io";
            case "ChannelOutputShutdownException" -> "shutdown";
            case "UnsupportedOperationException" -> "unsupported";
            case "EncoderException" -> "encoder";
            default -> "broken " + cause;
        };
    }

    private final class Observer extends ChannelInboundHandlerAdapter {
        @Override
        public void channelWritabilityChanged(ChannelHandlerContext ctx) throws Exception {
            event("writability writable=" + State.yesNo(channel.isWritable()) + " pending=" + State.pending(channel));
            react(channel.isWritable() ? "writable" : "unwritable");
        }

        @Override public void channelInactive(ChannelHandlerContext ctx) { event("inactive"); }
        @Override public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) { event("exception " + cause(cause)); }
    }
}
