package highwater.schedule;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A schedule for one run, given by what the threads do. After the last cue, each thread runs until it has to wait. */
public final class Cues {
    private record Cue(String thread, String until) {}

    private final Deque<Cue> left = new ArrayDeque<>();

    /** The thread runs until it has finished or has to wait. */
    public Cues then(String thread) {
        return then(thread, "");
    }

    /** The same, but it is preempted if the next thing that it would do is {@code until}, such as "takes the lock". */
    public Cues then(String thread, String until) {
        left.add(new Cue(thread, until));
        return this;
    }

    Strategy strategy() {
        return (turn, ready, last) -> follow(ready);
    }

    private Actor follow(List<Actor> ready) {
        for (; !left.isEmpty(); left.remove()) {
            for (Actor actor : ready) {
                if (actor.name.equals(left.element().thread) && !actor.next.action.equals(left.element().until)) {
                    return actor;
                }
            }
        }
        return ready.get(0);
    }
}
