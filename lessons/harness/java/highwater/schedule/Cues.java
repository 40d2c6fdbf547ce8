package highwater.schedule;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A schedule for one run, given by what the threads do. After the last cue, each thread runs until it has to wait. */
public final class Cues {
    private record Cue(String thread, String until) {}

    private final List<Cue> cues = new ArrayList<>();
    private final BitSet gaveATurn = new BitSet();
    private int current;

    /** The thread runs until it has finished or has to wait. */
    public Cues then(String thread) {
        return then(thread, "");
    }

    /** The same, but it is preempted if the next thing that it would do is {@code until}, such as "takes the lock". */
    public Cues then(String thread, String until) {
        cues.add(new Cue(thread, until));
        return this;
    }

    /** After the run: the numbers, from 1, of the cues whose thread could not run or stood at its stop already. */
    public List<Integer> skipped() {
        return IntStream.range(0, current).filter(index -> !gaveATurn.get(index)).mapToObj(index -> index + 1).toList();
    }

    Strategy strategy() {
        return (turn, ready, last) -> follow(ready);
    }

    private Actor follow(List<Actor> ready) {
        for (; current < cues.size(); current++) {
            Cue cue = cues.get(current);
            for (Actor actor : ready) {
                if (actor.name.equals(cue.thread) && !actor.next.action.equals(cue.until)) {
                    gaveATurn.set(current);
                    return actor;
                }
            }
        }
        return ready.get(0);
    }
}
