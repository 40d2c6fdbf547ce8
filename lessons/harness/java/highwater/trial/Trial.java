package highwater.trial;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.shown;

import highwater.rig.SteppedExecutor;
import highwater.rig.SteppedLoop;
import highwater.rig.VirtualClock;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Netty's own NIO channels and event loop, on scripted sockets and a clock that stands still. The thread that makes the
 * trial is the loop's, and nothing happens until it asks, so no run depends on timing. A trial knows the ways round an
 * exercise that all lessons share: a task that queues itself, a timer, and changed settings.
 */
public final class Trial {
    /** Of thousands of writes, only the steps' captions are recorded. */
    public enum Length { WATCHABLE, TOO_LONG_TO_WATCH }

    /** The marks of most chapters' runs. */
    public static final WriteBufferWaterMark SMALL_MARKS = new WriteBufferWaterMark(1024, 2048);

    private static final int MOST_IDLE_TASKS = 1000;
    /** Enough for more than an hour of seconds. */
    private static final int MOST_TIMERS_IN_A_WAIT = 4000;

    /** The channels' allocator. */
    public final Memory memory = new Memory();
    public final SteppedLoop stepped = new SteppedLoop(Thread.currentThread());
    private final Attempt attempt = Attempt.current();
    private final List<Connection> connections = new ArrayList<>();
    private final List<Worker> workers = new ArrayList<>();
    private final Length length;
    private long progress;
    private long trafficAtLastLook;
    private int tasksRun;
    private int tasksAtLastMove;
    private int longestBacklog;

    /** {@code wayOn} ends the advice to a learner who sleeps or spins: "Return instead, and ...". */
    public Trial(String wayOn, Length length) {
        attempt.wayOn = wayOn;
        this.length = length;
        if (length == Length.TOO_LONG_TO_WATCH) {
            step("this run is too long to record, so the stage stays empty");
        }
    }

    public Trial(String wayOn) {
        this(wayOn, Length.WATCHABLE);
    }

    public EventLoop loop() {
        return stepped.loop;
    }

    /** {@code init} adds the handlers. They have seen channelActive when this returns, but no task has run. */
    public Connection connect(int sendBufferSize, WriteBufferWaterMark marks, Consumer<Connection> init) {
        Connection connection;
        try {
            connection = new Connection(sendBufferSize, marks);
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
        connection.channel.config().setAllocator(memory);
        connections.add(connection);
        // Netty completes this promise once the channel has its loop, and before it fires channelActive.
        stepped.loop.register(connection.channel.newPromise().addListener(registered -> {
            try {
                init.accept(connection);
            } catch (RuntimeException | Error thrown) {
                throw Crashes.fail(thrown);
            }
            if (length == Length.WATCHABLE) {
                attempt.tape.add(connection);
            }
        }));
        attempt.throwIfFailed();
        return connection;
    }

    public Connection connect(int sendBufferSize, WriteBufferWaterMark marks, ChannelHandler... handlers) {
        return connect(sendBufferSize, marks, connection -> connection.channel.pipeline().addLast(handlers));
    }

    /** An executor to add a handler with. It runs whenever the trial settles. */
    public Worker addWorker() {
        Worker worker = new Worker(this);
        workers.add(worker);
        return worker;
    }

    /** Tells of useful work that moves no byte, so that its tasks are not taken for idle ones. */
    public void noteProgress() {
        progress++;
    }

    public void step(String caption) {
        attempt.throwIfFailed();
        attempt.roundsSinceProgress = 0;
        attempt.tape.step(caption);
    }

    /** Does the work on a new thread of that name, and waits for it to end. The loop stands still meanwhile. */
    public void onThread(String name, Runnable work) {
        CompletableFuture.runAsync(work, task -> new Thread(task, name).start()).exceptionally(thrown -> {
            throw Crashes.fail(thrown.getCause());
        }).join();
        attempt.throwIfFailed();
    }

    public int queuedTasks() {
        return stepped.tasks.size();
    }

    /** Runs the first task in the loop's queue. False if there is none. */
    public boolean runTask() {
        attempt.throwIfFailed();
        if (stepped.tasks.isEmpty()) {
            return false;
        }
        stepped.runTask();
        noteTask();
        return true;
    }

    /** Serves each socket that is ready, once. False if none is. */
    public boolean select() {
        boolean wasAnyReady = false;
        for (int index = 0; index < connections.size(); index++) {  // A handler may add one.
            wasAnyReady |= connections.get(index).select(stepped);
        }
        attempt.throwIfFailed();
        return wasAnyReady;
    }

    /** The loop runs until nothing is left to do. No time passes. */
    public void settle() {
        attempt.roundsSinceProgress = 0;
        tasksRun = 0;
        tasksAtLastMove = 0;
        longestBacklog = 0;
        for (boolean isBusy = true; isBusy; attempt.tape.save()) {
            isBusy = select();
            stepped.queueDueTimers();
            noteBacklog(stepped);
            while (runTask()) {
                isBusy = true;
            }
            for (Worker worker : workers) {
                isBusy |= worker.runAlone();
            }
        }
        expectSettingsKept();
    }

    /** The peer reads and the loop runs, by turns, until no more comes. */
    public void readToTheEnd(Connection connection) {
        do {
            connection.peerReadsAll();
            settle();
        } while (connection.socket.held > 0);
    }

    /** Timers run as they come due. After some thousands, the clock jumps over the rest. */
    public void letPass(Duration time) {
        settle();
        Duration left = time;
        for (int timers = 0; !left.isZero(); timers++) {
            Duration next = timeToNextTimer();
            Duration jump = timers < MOST_TIMERS_IN_A_WAIT && next.compareTo(left) < 0 ? next : left;
            VirtualClock.advance(jump);
            left = left.minus(jump);
            settle();
        }
    }

    /** A step of its own, in which from two to thirteen months pass. */
    public void letMonthsPass(String meanwhile) {
        int days = anyBetween(60, 400);
        step(days + " days pass, and " + meanwhile);
        letPass(Duration.ofDays(days));
    }

    public boolean hasATimer() {
        return stepped.timeToNextTimer().toMillis() != Long.MAX_VALUE;
    }

    /** For telling why something is stuck: lets up to an hour pass, and sees whether it moves. */
    public boolean movesWithTheClock() {
        long before = traffic();
        long end = VirtualClock.nanoTime() + Duration.ofHours(1).toNanos();
        for (int timers = 0; timers < 100 && traffic() == before
                && timeToNextTimer().compareTo(Duration.ofNanos(end - VirtualClock.nanoTime())) <= 0; timers++) {
            letPass(timeToNextTimer());
        }
        return traffic() != before;
    }

    public void expectSettingsKept() {
        for (Connection each : connections) {
            WriteBufferWaterMark marks = each.channel.config().getWriteBufferWaterMark();
            expectThat(marks.low() == each.marks.low() && marks.high() == each.marks.high(), """
                    The water marks were changed.
                    Other marks only move the trouble to another size, so keep the rules under those that the channel has.""");
            expectThat(!each.socket.isResized, """
                    The socket's send buffer was resized.
                    The kernel's memory is memory too, so keep the rules with the socket that the channel has.""");
        }
    }

    private Duration timeToNextTimer() {
        return workers.stream().map(worker -> worker.stepped.timeToNextTimer())
                .reduce(stepped.timeToNextTimer(), (one, other) -> one.compareTo(other) < 0 ? one : other);
    }

    /** Thousands of listeners may be due at once, and each may queue a task, with none that queues itself. */
    void noteBacklog(SteppedExecutor executor) {
        longestBacklog = Math.max(longestBacklog, executor.tasks.size());
    }

    /** It looks only now and then, since there may be thousands of channels. */
    void noteTask() {
        if (tasksRun++ % MOST_IDLE_TASKS == 0) {
            long before = trafficAtLastLook;
            trafficAtLastLook = traffic();
            attempt.tape.save();
            tasksAtLastMove = trafficAtLastLook != before ? tasksRun : tasksAtLastMove;
            expectThat(tasksRun - tasksAtLastMove <= connections.size() + 3 * longestBacklog + 1, () ->
                    "Your code queued " + shown(MOST_IDLE_TASKS) + " tasks in a row while no byte moved, which keeps a "
                    + "processor busy for nothing: return instead, and " + attempt.wayOn + ".");
        }
    }

    /** A number that changes whenever bytes are read, written or sent. Sending lowers pending, so it counts twice. */
    private long traffic() {
        return progress + connections.stream().mapToLong(each -> 2 * each.socket.sent + each.pending() - each.socket.unread).sum();
    }
}
