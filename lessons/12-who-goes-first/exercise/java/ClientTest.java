package lesson12;

import static highwater.schedule.Schedules.expectUnderEverySchedule;
import static highwater.schedule.Schedules.expectUnderSomeSchedules;
import static highwater.trial.Expect.anyBetween;

import highwater.schedule.Explores;
import highwater.schedule.World;
import highwater.trial.Test;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

@Explores
final class ClientTest {
    @Test
    void oneWorkerKeepsItsOwnOrder() {
        expectUnderEverySchedule(1, Line::advice,
                withSenders((world, line) -> line.sendFrom("worker", List.of("GET alice;", "GET bob;"))));
    }

    @Test
    void twoWorkersKeepTicketOrder() {
        expectUnderEverySchedule(2, Line::advice, withSenders((world, line) -> {
            line.sendFrom("worker", List.of("GET alice;"));
            line.sendFrom("other", List.of("GET bob;"));
        }));
    }

    @Test
    void theLoopKeepsItsOwnOrder() {
        expectUnderEverySchedule(2, Line::advice, withSenders((world, line) -> line.sendFromLoop("timer", List.of("PING;", "INFO;"))));
    }

    @Test
    void aHeartbeatNeitherOvertakesNorIsOvertaken() {
        expectUnderEverySchedule(2, Line::advice, withSenders((world, line) -> {
            line.sendFromLoop("timer", List.of("PING;"));
            line.sendFrom("worker", List.of("GET alice;"));
        }));
    }

    @Test
    void twoTasksOfTheLoopMayHaveAWorkerBetweenThem() {
        expectUnderEverySchedule(0, Line::advice, withSenders((world, line) -> {
            line.sendFromLoop("timer", List.of("PING;"));
            line.sendFrom("worker", List.of("GET alice;"));
            line.sendFromLoop("handler", List.of("INFO;"));
        }));
    }

    @Test
    void anotherEventLoopMaySendToo() {
        expectUnderEverySchedule(0, Line::advice, withSenders((world, line) -> {
            line.sendByTask("handler", List.of("GET alice;"), world.addLoop("other-loop"));
            line.sendFromLoop("timer", List.of("PING;"));
        }));
    }

    @Test
    void equalCommandsAreEachSent() {
        int count = anyBetween(3, 6);
        expectUnderEverySchedule(0, Line::advice, withSenders((world, line) -> {
            line.sendFromLoop("timer", Collections.nCopies(count, "PING;"));
            line.sendFrom("worker", Collections.nCopies(count, "GET alice;"));
        }));
    }

    @Test
    void aLargeCommandTakesTheSameRoad() {
        String value = "v".repeat(anyBetween(1_100_000, 1_200_000));
        expectUnderSomeSchedules(2, Line::advice, withSenders((world, line) -> {
            line.sendFromLoop("timer", List.of("PING;", "SET a " + value + ";", "INFO;"));
            line.sendFrom("worker", List.of("GET bob;", "SET b " + value + ";", "GET alice;"));
        }));
    }

    @Test
    void eachClientHasTicketsOfItsOwn() {
        expectUnderSomeSchedules(20, Line::advice, withSenders((world, first) -> {
            Line second = new Line(world);
            first.sendFrom("worker", List.of("GET alice;", "GET bob;"));
            second.sendFrom("other", List.of("GET carol;"));
            first.sendFromLoop("timer", List.of("PING;"));
            second.sendFromLoop("handler", List.of("INFO;", "TIME;"));
            world.atTheEnd(second::checkTheWire);
        }));
    }

    @Test
    void aBusyLoopHoldsUpNoSender() {
        expectUnderSomeSchedules(0, Line::advice, withSenders((world, line) -> {
            line.keepLoopBusyFor(2);
            line.sendFrom("worker", List.of("GET alice;", "GET bob;"));
        }));
    }

    @Test
    void aSilentPeerHoldsUpNoSender() {
        int count = anyBetween(30, 40);
        Duration silence = Duration.ofDays(anyBetween(60, 400));
        expectUnderSomeSchedules(3, Line::advice, world -> {
            Line line = new Line(world, 32);
            line.sendFrom("worker", numbered("GET " + "k".repeat(100), count));
            line.sendFromLoop("timer", numbered("PING", count));
            line.wakePeerAfter(silence);
            world.atTheEnd(line::checkTheWire);
        });
    }

    @Test
    void hundredsOfCommandsMayQueueUp() {
        int count = anyBetween(260, 300);
        expectUnderSomeSchedules(0, Line::advice, withSenders((world, line) -> {
            line.sendFromLoop("timer", numbered("PING", 20));
            line.sendFrom("worker", numbered("GET", count));
        }));
    }

    /** The loop sends these while it sets the world up, which costs no turns. */
    @Test
    void theTicketsDoNotRunOut() {
        int count = anyBetween(33_000, 34_000);
        expectUnderSomeSchedules(0, Line::advice, withSenders((world, line) -> {
            for (int sent = 1; sent <= count; sent++) {
                line.send("PING;");
                if (sent % 100 == 0 || sent == count) {
                    world.trial.settle();
                }
            }
        }));
    }

    /** A program of one Line, on which {@code cast} sets the senders up. */
    private static Consumer<World> withSenders(BiConsumer<World, Line> cast) {
        return world -> {
            Line line = new Line(world);
            world.atTheEnd(line::checkTheWire);
            cast.accept(world, line);
        };
    }

    private static List<String> numbered(String verb, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(number -> verb + " " + number + ";").toList();
    }
}
