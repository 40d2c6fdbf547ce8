package highwater.schedule;

import static highwater.trial.Expect.failure;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Gives each schedule up to a number of preemptions exactly once: all with none, then all with one, and so on. */
final class Search {
    /** Like the schedule {@code before} up to that turn, which it gives to another thread. From there on it is unhurried. */
    record Plan(Plan before, int turn, int place, int choices, int preemptions) {}

    private final List<Deque<Plan>> byPreemptions = new ArrayList<>();

    Search(int mostPreemptions) {
        while (byPreemptions.size() <= mostPreemptions) {
            byPreemptions.add(new ArrayDeque<>());
        }
        byPreemptions.get(0).add(new Plan(null, -1, 0, 0, 0));
    }

    /** Null if all have been tried. */
    Plan next() {
        return byPreemptions.stream().filter(plans -> !plans.isEmpty()).findFirst().map(Deque::remove).orElse(null);
    }

    /** Follows the plan, and notes each way in which a run could part from it after its last turn. */
    Strategy strategyFor(Plan plan) {
        Deque<Plan> partings = new ArrayDeque<>();
        for (Plan each = plan; each.before != null; each = each.before) {
            partings.push(each);
        }
        return (turn, ready, last) -> {
            if (partings.isEmpty()) {
                int preemptions = plan.preemptions + (ready.get(0) == last ? 1 : 0);
                for (int place = 1; place < ready.size() && preemptions < byPreemptions.size(); place++) {
                    byPreemptions.get(preemptions).add(new Plan(plan, turn, place, ready.size(), preemptions));
                }
            } else if (partings.element().turn == turn) {
                if (partings.element().choices != ready.size()) {
                    throw failure("""
                            The search had to stop: your code did not do the same again under the same schedule.
                            It may not depend on chance, or keep anything in a static field.""");
                }
                return ready.get(partings.remove().place);
            }
            return ready.get(0);
        };
    }
}
