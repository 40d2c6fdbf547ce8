package lesson16;

import static highwater.schedule.Schedules.expectUnderEverySchedule;
import static highwater.schedule.Schedules.expectUnderSomeSchedules;
import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.anyMarks;
import static highwater.trial.Expect.expectThat;

import highwater.schedule.Cues;
import highwater.schedule.Explores;
import highwater.schedule.Finding;
import highwater.schedule.Schedules;
import highwater.schedule.World;
import highwater.trial.Test;
import io.netty.channel.WriteBufferWaterMark;
import java.util.List;
import java.util.function.BiConsumer;

@Explores(alsoIn = FlushingGate.class)
final class GateTest {
    private static final List<String> THREADS = List.of("worker", "loop", "peer");
    private static final List<String> STOPS = List.of("asks whether the channel is writable", "queues a task", "takes the lock",
            "begins to wait", "returns from its wait", "signals", "looks for work", "reads");

    @Test
    void yourScheduleHangsTheSecondAttempt() {
        Cues cues = new Cues();
        Schedules.Ending ending = Schedules.play(cues, world -> {
            Proxy.withTheSecondAttempt(world).forAClientThatReads();
            addYourCues(cues);
        });
        expectThat(ending.finding().filter(finding -> finding.kind() == Finding.Kind.LOST_WAKEUP).isPresent(), () ->
                "Under your schedule the worker does not hang.\nFor that, the signal has to find nobody waiting, after the worker has "
                + "decided to wait. " + onSkipped(cues.skipped()) + "What happened:\n" + ending.story().get());
    }

    @Test
    void aWorkerWaitsUntilThePeerReads() {
        int day = anyBetween(60, 400);
        play((world, scene) -> {
            scene.addWorker("worker", 1);
            scene.letPeerRead(day, false);
        });
    }

    @Test
    void aClosedChannelLetsTheWorkerGoEveryTime() {
        play((world, scene) -> {
            world.spawn("worker", () -> {
                scene.writeRow();
                scene.passGate();
                scene.passGate();
            });
            scene.onDay(1, scene::close);
        });
    }

    @Test
    void anotherWriterMayUseUpTheRoomFirst() {
        play((world, scene) -> {
            scene.addWorker("worker", 1);
            scene.letPeerRead(1, true);
            scene.letPeerRead(2, false);
        });
    }

    @Test
    void theChannelMayCloseJustAfterItHasDrained() {
        play((world, scene) -> {
            scene.addWorker("worker", 1);
            scene.onDay(1, () -> scene.setWritability(false));
            scene.letPeerRead(2, false);
            scene.onDay(3, () -> {
                scene.setWritability(true);
                scene.channel.eventLoop().execute(scene::close);
            });
        });
    }

    @Test
    void theRoomMayBeUsedUpHundredsOfTimes() {
        int days = anyBetween(260, 270);
        play((world, scene) -> {
            scene.addWorker("worker", 1);
            for (int day = 1; day <= days; day++) {
                scene.letPeerRead(day, day < days);
            }
        });
    }

    @Test
    void everyRowIsFlushedUnderSmallMarks() {
        playARowADay(anyBetween(130, 150), anyMarks(100, 300));
    }

    @Test
    void everyRowIsFlushedUnderLargeMarks() {
        playARowADay(3, anyMarks(200_000, 300_000));
    }

    @Test
    void eachChannelHasAGateOfItsOwn() {
        WriteBufferWaterMark marks = anyMarks(1000, 4000);
        play(marks, (world, closed) -> {
            Scene slow = new Scene(world, marks);
            closed.addWorker("worker", 1);
            slow.addWorker("other", 1);
            closed.onDay(1, closed::close);
            slow.letPeerRead(2, true);
            slow.letPeerRead(3, false);
        });
    }

    @Test
    void theChannelMayCloseAtAnyMoment() {
        int row = anyBetween(2900, 3100);
        expectUnderEverySchedule(1, Advice::on,
                world -> Proxy.withTheAnswer(world, List.of(row, row, row)).forAClientThatStallsAndIsClosed());
    }

    @Test
    void theChannelMayDrainAtAnyMoment() {
        expectUnderEverySchedule(1, Advice::on,
                world -> Proxy.withTheAnswer(world, Proxy.ROWS).forAClientThatReads().flushesEachRow = true);
    }

    @Test
    void anotherThreadMayFillTheChannelAtAnyMoment() {
        expectUnderEverySchedule(1, Advice::on,
                world -> Proxy.withTheAnswer(world, List.of(100)).forAClientThatReads().addWriter("other", 3000));
    }

    @Test
    void aReadingClientGetsEveryRow() {
        expectUnderEverySchedule(2, Advice::on, world -> Proxy.withTheAnswer(world, Proxy.ROWS).forAClientThatReads());
    }

    /** The answer's code can run only in a world. */
    private static void addYourCues(Cues cues) {
        for (Cue cue : Gate.losingSchedule()) {
            expectThat(THREADS.contains(cue.thread()), "Your schedule cannot be played: there is no thread called \"" + cue.thread()
                    + "\".\nThe threads are " + quoted(THREADS) + ".");
            expectThat(cue.until().isEmpty() || STOPS.contains(cue.until()), "Your schedule cannot be played: no thread \""
                    + cue.until() + "\".\nA thread can be stopped before it does one of these: " + quoted(STOPS) + ".");
            cues.then(cue.thread(), cue.until());
        }
    }

    private static String onSkipped(List<Integer> numbers) {
        return numbers.isEmpty() ? "" : "Your cue number " + numbers.get(0) + " did nothing: its thread had nothing to do, was "
                + "blocked, or stood at that stop already. ";
    }

    private static String quoted(List<String> names) {
        return '"' + String.join("\", \"", names) + '"';
    }

    private static void playARowADay(int rows, WriteBufferWaterMark marks) {
        play(marks, (world, scene) -> {
            scene.addWorker("worker", rows);
            for (int day = 1; day <= rows; day++) {
                scene.letPeerRead(day, false);
            }
        });
    }

    private static void play(BiConsumer<World, Scene> script) {
        play(anyMarks(1000, 4000), script);
    }

    private static void play(WriteBufferWaterMark marks, BiConsumer<World, Scene> script) {
        expectUnderSomeSchedules(0, Advice::on, world -> script.accept(world, new Scene(world, marks)));
    }
}
