package highwater.schedule;

import static highwater.trial.Expect.shown;

import highwater.rig.VirtualClock;
import highwater.schedule.Finding.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Between two turns: looks for what has gone wrong, lets time pass if no thread can run, and has the strategy choose. */
final class Referee {
    private static final int MOST_TURNS = 50_000;

    Optional<Finding> finding = Optional.empty();
    private final List<Actor> actors;
    private final Strategy strategy;
    private final Supplier<Optional<Duration>> timeToNextTimer;
    private int turn;

    Referee(List<Actor> actors, Strategy strategy, Supplier<Optional<Duration>> timeToNextTimer) {
        this.actors = actors;
        this.strategy = strategy;
        this.timeToNextTimer = timeToNextTimer;
    }

    /** Null if the run has ended, with a finding or without. */
    Actor next(Actor last) {
        List<Actor> ready = readyFrom(last);
        while (ready.isEmpty() && letTimePass()) {
            ready = readyFrom(last);
        }
        if (ready.isEmpty()) {
            judgeStandstill();
        } else if (turn == MOST_TURNS) {
            find(Kind.ENDLESS_RUN, last.name + " is still busy after " + shown(MOST_TURNS) + " turns");
        } else if (last.next != null && last.next.access != null) {
            lookForRace(last);
        }
        return ready.isEmpty() || finding.isPresent() ? null : strategy.choose(turn++, ready, last);
    }

    private List<Actor> readyFrom(Actor first) {
        List<Actor> ready = new ArrayList<>();
        for (int offset = 0; offset < actors.size(); offset++) {
            Actor actor = actors.get((first.index + offset) % actors.size());
            if (actor.isReady()) {
                ready.add(actor);
            }
        }
        return ready;
    }

    /**
     * The clock jumps to the next timer. On the way a timed wait may end, but only once for each thread: that shows what an answer
     * does after a timeout, and still no timeout can stand in for a signal.
     */
    private boolean letTimePass() {
        Optional<Duration> gap = timeToNextTimer.get();
        if (gap.isEmpty()) {
            return false;
        }
        for (Actor actor : actors) {
            if (actor.isStuck() && !actor.hasHadItsTimeout && actor.next.timeoutNanos < gap.get().toNanos()) {
                VirtualClock.advance(Duration.ofNanos(actor.next.timeoutNanos));
                actor.isTimedOut = true;
                actor.hasHadItsTimeout = true;
                return true;
            }
        }
        VirtualClock.advance(gap.get());
        actors.forEach(actor -> actor.hasHadItsTimeout = false);
        return true;
    }

    private void judgeStandstill() {
        List<Actor> stuck = actors.stream().filter(Actor::isStuck).toList();
        if (stuck.isEmpty()) {
            return;
        }
        String waits = stuck.stream().map(actor -> actor.name + " " + actor.next.whyNot.get()).collect(Collectors.joining("; "));
        if (stuck.stream().anyMatch(actor -> actor.next.timeoutNanos != Move.UNTIMED)) {
            find(Kind.NEEDS_TIMEOUT, waits + ", and only the clock can end that");
        } else if (stuck.stream().anyMatch(actor -> actor.next.missedSignal)) {
            find(Kind.LOST_WAKEUP, waits + ", which came just before it began to wait and will not come again");
        } else {
            find(Kind.DEADLOCK, waits + ", and no thread can run");
        }
    }

    /** If either of two threads could go next, nothing orders their moves. So this never accuses an answer wrongly. */
    private void lookForRace(Actor last) {
        for (Actor other : actors) {
            if (other != last && other.next != null && last.next.access.racesWith(other.next.access)) {
                find(Kind.DATA_RACE, other.name + " " + other.next.action + " (" + other.site + ") while "
                        + last.name + " " + last.next.action + " (" + last.site + "), and no lock keeps them apart");
            }
        }
    }

    private void find(Kind kind, String summary) {
        finding = Optional.of(new Finding(kind, summary));
    }
}
