package highwater.schedule;

import highwater.rig.SteppedLoop;
import highwater.trial.Attempt;
import highwater.trial.Connection;
import highwater.trial.Failure;
import highwater.trial.Trial;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A trial with threads, of which one runs at a time. A program sets it up on the loop's thread, where nothing switches yet.
 * The run goes on until no thread can run and no timer is left. Time passes only when no thread can run.
 */
public final class World {
    public final Trial trial = new Trial("leave the rest to the event loop");
    private final Scheduler scheduler = new Scheduler();
    private final Narrator narrator = new Narrator(trial);
    private final List<SteppedLoop> loops = new ArrayList<>(List.of(trial.stepped));
    private final List<Connection> connections = new ArrayList<>();
    private final List<Runnable> lastChecks = new ArrayList<>();
    private volatile boolean hasFailed;

    private World() {}

    /** {@code onFinding} hears of it while the threads still stand where they were. */
    static Schedules.Ending play(Consumer<World> program, Strategy strategy, Consumer<Finding> onFinding) {
        Attempt attempt = Attempt.current();
        World world = new World();
        Monitors.forget();
        attempt.retelling = world::withStory;
        program.accept(world);
        Referee referee = new Referee(world.scheduler.actors, strategy, world::timeToNextTimer);
        world.scheduler.run(() -> world.serve(world.trial.stepped), last -> {
            world.narrator.endTurn(last);
            Actor next = world.hasFailed ? null : referee.next(last);
            world.narrator.passTurn(last, next);
            referee.finding.ifPresent(onFinding.andThen(finding -> world.narrator.conclude(finding.summary())));
            return next;
        });
        attempt.throwIfFailed();
        if (referee.finding.isEmpty()) {
            world.trial.expectSettingsKept();
            world.lastChecks.forEach(Runnable::run);
            world.narrator.conclude("all is done, and nothing went wrong");
        }
        attempt.retelling = failure -> failure;
        return new Schedules.Ending(referee.finding, world.narrator.story::toString);
    }

    public Connection connect(int sendBufferSize, WriteBufferWaterMark marks, ChannelHandler... handlers) {
        Connection connection = trial.connect(sendBufferSize, marks, handlers);
        connections.add(connection);
        narrator.watch(connection);
        return connection;
    }

    public void spawn(String name, Runnable body) {
        scheduler.add(name, body);
    }

    /** An event loop with no channel. */
    public EventLoop addLoop(String name) {
        SteppedLoop stepped = new SteppedLoop(Carrier.named(name));
        loops.add(stepped);
        scheduler.add(name, () -> serve(stepped));
        return stepped.loop;
    }

    /** A thread called "peer". While it is awake, each of its turns reads all that the socket holds. */
    public void addReader(Connection connection, BooleanSupplier isAwake) {
        Move read = new Move("reads").toldAs(() -> "reads " + connection.socket.held + " bytes")
                .idleUntil(() -> connection.socket.held > 0 && isAwake.getAsBoolean());
        scheduler.add("peer", () -> {
            while (true) {
                connection.peerReadsAll();
                take(read);
            }
        }).next = read;
    }

    /** A switch point in a test's own code, before it does what a cue calls {@code action} and the story calls {@code deed}. */
    public void turn(String action, String deed) {
        take(new Move(action).toldAs(() -> deed));
    }

    /** The calling thread can do nothing until the condition holds. {@code meanwhile} completes "the thread ...". */
    public void waitUntil(BooleanSupplier condition, String meanwhile) {
        take(new Move("goes on").onlyWhen(condition, () -> meanwhile));
    }

    /** Adds to the story something that the calling thread has done. */
    public void tell(String deed) {
        narrator.tell(deed);
    }

    /** The check runs after the last turn, unless there is a finding. */
    public void atTheEnd(Runnable check) {
        lastChecks.add(check);
    }

    private static void take(Move move) {
        Scheduler.self().site = "";
        Scheduler.await(move);
    }

    /** As NioEventLoop.run does. Once it is asleep, a task that Netty queues lazily does not wake it. */
    private void serve(SteppedLoop stepped) {
        boolean hasChannels = stepped == trial.stepped;
        Move look = new Move("looks for work").toldAs(() -> "").idleUntil(() ->
                !stepped.isAsleep() || stepped.timeToNextTimer().isZero() || hasChannels && isASocketReady());
        while (true) {
            stepped.setAsleep(stepped.tasks.isEmpty());
            if (!look.isPossible.getAsBoolean()) {
                Attempt.current().tape.loopSleeps();
            }
            take(look);
            stepped.setAsleep(false);
            if (hasChannels) {
                trial.select();
            }
            stepped.queueDueTimers();
            stepped.runTask();
        }
    }

    private boolean isASocketReady() {
        for (Connection each : connections) {
            if (trial.stepped.wants(each.socket, SelectionKey.OP_WRITE) && each.socket.readyForWrite()) {
                return true;
            }
        }
        return false;
    }

    /** A timer that is overdue belongs to a loop that is stuck, and time will not help it. */
    private Optional<Duration> timeToNextTimer() {
        return loops.stream().map(SteppedLoop::timeToNextTimer).filter(time -> !time.isZero() && time.toMillis() < Long.MAX_VALUE)
                .min(Duration::compareTo);
    }

    private Failure withStory(Failure failure) {
        hasFailed = true;
        narrator.tellEffects();
        narrator.conclude(failure.getMessage().lines().findFirst().orElse(""));
        String story = narrator.story.toString();
        return story.isEmpty() ? failure : new Failure(failure.kind,
                failure.getMessage().strip() + "\nThe schedule that shows it:\n" + story, failure.line, failure.details);
    }
}
