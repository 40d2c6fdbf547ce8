package highwater.schedule;

import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.failure;

import highwater.trial.Attempt;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Plays a program under many schedules; a test makes one such call. The program sets up a new World for each schedule, and may
 * keep no state between them. The advice says what rule a finding breaks. Any failure ends with the story of its schedule.
 */
public final class Schedules {
    /** How a run has ended, and its numbered lines. */
    public record Ending(Optional<Finding> finding, Supplier<String> story) {}

    private static final int MOST_SCHEDULES = 300_000;
    /** For each test, by its seed: the schedule that failed, or else the unhurried one. A recording plays only that. */
    private static final Map<Long, Supplier<Strategy>> TO_SHOW = new HashMap<>();

    private final Attempt attempt = Attempt.current();
    private final Function<Finding, String> advice;
    private final Consumer<World> program;

    private Schedules(Function<Finding, String> advice, Consumer<World> program) {
        this.advice = advice;
        this.program = program;
    }

    /** Tries every schedule with at most so many preemptions, those with the fewest first. */
    public static void expectUnderEverySchedule(int preemptions, Function<Finding, String> advice, Consumer<World> program) {
        new Schedules(advice, program).searchOrShow(schedules -> {
            Search search = new Search(preemptions);
            int tried = 0;
            for (Search.Plan next = search.next(); next != null; next = search.next()) {
                expectThat(++tried <= MOST_SCHEDULES, "There are too many schedules to try them all.\n"
                        + "Your code uses locks or shared data far more often than the exercise needs.");
                Search.Plan plan = next;
                schedules.expectUnder(() -> search.strategyFor(plan));
            }
        });
    }

    /** For a program that is too long to search: the unhurried schedule, and so many at random, which are the same every time. */
    public static void expectUnderSomeSchedules(int randomOnes, Function<Finding, String> advice, Consumer<World> program) {
        new Schedules(advice, program).searchOrShow(schedules -> {
            schedules.expectUnder(Strategy::unhurried);
            for (int count = 1; count <= randomOnes; count++) {
                long seed = count;
                schedules.expectUnder(() -> Strategy.random(seed));
            }
        });
    }

    /** Plays one schedule, under which a finding is no failure. */
    public static Ending play(Cues cues, Consumer<World> program) {
        return World.play(program, cues.strategy(), finding -> {});
    }

    private void searchOrShow(Consumer<Schedules> search) {
        if (attempt.isRecorded) {
            expectUnder(TO_SHOW.getOrDefault(attempt.seed, Strategy::unhurried));
        } else {
            search.accept(this);
            TO_SHOW.remove(attempt.seed);
        }
    }

    private void expectUnder(Supplier<Strategy> schedule) {
        TO_SHOW.put(attempt.seed, schedule);
        World.play(program, schedule.get(), finding -> failure(finding + "\n" + advice.apply(finding)));
    }
}
