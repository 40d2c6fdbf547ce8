import highwater.rig.SteppedExecutor;
import highwater.rig.SteppedLoop;
import highwater.rig.VirtualClock;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The threads, executors, channels and clock of one scenario. */
final class Service implements AutoCloseable {
    @SuppressWarnings("deprecation")
    private static final ByteBufAllocator POOLED = new PooledByteBufAllocator(true, 1, 1, 8192, 9);
    private static final int MOST_RUNS_AT_ONCE = 1000;

    interface Body { void run() throws Exception; }

    final List<Connection> connections = new ArrayList<>();
    final LimitedMemory memory;
    private final Script script;
    private final Transcript transcript;
    private final Map<String, ExecutorService> threads = new HashMap<>();
    private final Map<String, SteppedExecutor> executors = new LinkedHashMap<>();
    private final long start = VirtualClock.nanoTime();
    private SteppedLoop loop;

    Service(Script script, Transcript transcript) {
        this.script = script;
        this.transcript = transcript;
        memory = new LimitedMemory(script.number("memory").orElse(Long.MAX_VALUE), transcript);
    }

    void start(Connection.Reactions reactions) throws Exception {
        on("loop", () -> executors.put("loop", loop = new SteppedLoop(Thread.currentThread())));
        for (String name : script.lines("handler").stream().map(Service::threadOf).distinct().toList()) {
            on(name, () -> executors.computeIfAbsent(name, unused -> {
                SteppedExecutor stepped = new SteppedExecutor();
                stepped.takeOver(new DefaultEventExecutorGroup(1, SteppedExecutor.NEVER_STARTS).next(), Thread.currentThread());
                return stepped;
            }));
        }
        on("loop", () -> connect(reactions));
        runThoseAwake();
        loop.onWakeup = () -> transcript.event("wakeup");
        loop.bound = script.number("max-tasks").orElse(Long.MAX_VALUE);
        if (!script.lines("show").isEmpty()) {
            showPools();
        }
    }

    @Override
    public void close() {
        threads.values().forEach(ExecutorService::shutdown);
    }

    private void connect(Connection.Reactions reactions) throws Exception {
        Acceptor acceptor = new Acceptor(script, loop, hasMemoryLimit() ? memory : POOLED, this::executorOf, transcript);
        long count = script.number("channels").orElse(1L);
        int sendBuffer = script.number("sndbuf").orElse(65_536L).intValue();
        while (connections.size() < count) {
            String prefix = count > 1 ? "c" + (connections.size() + 1) + " " : "";
            Connection connection = new Connection(prefix, sendBuffer, transcript, reactions);
            connections.add(connection);
            acceptor.accept(connection);
        }
    }

    private static String threadOf(List<String> handler) {
        return handler.contains("on") ? handler.get(handler.size() - 1) : "loop";
    }

    private EventExecutor executorOf(List<String> handler) {
        return handler.contains("on") ? executors.get(threadOf(handler)).executor() : null;
    }

    private boolean hasMemoryLimit() {
        return script.number("memory").isPresent();
    }

    private void showPools() {
        Set<Runnable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (SteppedExecutor executor : executors.values()) {
            executor.onOffered = (task, isTaken) -> {
                boolean isNew = seen.add(task);
                if (isTaken && task.getClass().getSimpleName().equals("WriteTask")) {
                    transcript.event(isNew ? "task new" : "task reused");
                }
            };
        }
    }

    /** Waits while that thread does it. An executor is awake meanwhile. */
    void on(String thread, Body body) throws Exception {
        SteppedExecutor executor = executors.get(thread);
        threads.computeIfAbsent(thread, name -> Executors.newSingleThreadExecutor()).submit(() -> {
            if (executor != null) {
                executor.setAsleep(false);
            }
            body.run();
            if (executor != null) {
                executor.setAsleep(executor.tasks.isEmpty());
            }
            return null;
        }).get(5, TimeUnit.SECONDS);  // A corrupted buffer can make Netty spin for ever.
    }

    /** "all", or one like "c2". With no name it is `usual`. */
    List<Connection> named(String name, Connection usual) {
        return switch (name) {
            case "all" -> connections;
            case "" -> List.of(usual);
            default -> List.of(connections.get(Integer.parseInt(name.substring(1)) - 1));
        };
    }

    void select() {
        for (Connection each : connections) {
            if (loop.wants(each.socket, SelectionKey.OP_WRITE) && each.socket.readyForWrite()) {
                each.channel.unsafe().forceFlush();
            }
            if (loop.wants(each.socket, SelectionKey.OP_READ) && each.socket.unread > 0) {
                each.channel.unsafe().read();
            }
        }
    }

    void runTask(String thread) {
        executors.get(thread).runTask();
    }

    void run(String thread) {
        if (thread.equals("loop")) {
            select();
        }
        while (!executors.get(thread).tasks.isEmpty() && !transcript.hasEnded()) {
            runTask(thread);
        }
    }

    private void runThoseAwake() throws Exception {
        for (int runs = 0; !transcript.hasEnded(); runs++) {
            if (runs == MOST_RUNS_AT_ONCE) {
                transcript.giveUp("the executors never rest");
            }
            String next = executors.keySet().stream()
                    .filter(name -> !executors.get(name).isAsleep() && !executors.get(name).tasks.isEmpty()).findFirst().orElse(null);
            if (next == null) {
                return;
            }
            on(next, () -> run(next));
        }
    }

    private long now() {
        return TimeUnit.NANOSECONDS.toMillis(VirtualClock.nanoTime() - start);
    }

    void passTime(long milliseconds) {
        VirtualClock.advance(Duration.ofMillis(milliseconds));
        executors.values().forEach(SteppedExecutor::queueDueTimers);
    }

    void waitFor(long milliseconds) throws Exception {
        long end = now() + milliseconds;
        while (!transcript.hasEnded()) {
            long delay = executors.values().stream().mapToLong(each -> each.timeToNextTimer().toMillis()).min().orElseThrow();
            if (delay > end - now()) {
                break;
            }
            passTime(delay);
            transcript.event("timer at=" + now());
            runThoseAwake();
        }
        VirtualClock.advance(Duration.ofMillis(Math.max(0, end - now())));
    }

    void reportState() {
        boolean isQuiet = executors.values().stream().allMatch(executor -> executor.tasks.isEmpty());
        StringBuilder shared = new StringBuilder();
        executors.forEach((name, executor) -> shared.append(executor == loop ? "" : " " + name + "=" + executor.tasks.size()));
        shared.append(hasMemoryLimit() ? " memory=" + memory.used() : "");
        for (Connection each : connections) {
            if (isQuiet && !each.channel.isOpen() && !each.promises.stream().allMatch(Future::isDone)) {
                throw new IllegalStateException("a promise outlived the channel");
            }
            transcript.event("= " + each.prefix + State.describe(each.channel, loop, each.socket)
                    + (each.socket.unread > 0 ? " unread=" + each.socket.unread : "")
                    + (each.channel.config().isAutoRead() ? "" : " auto_read=no") + shared);
        }
    }
}
