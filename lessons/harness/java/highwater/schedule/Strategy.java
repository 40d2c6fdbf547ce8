package highwater.schedule;

import java.util.List;
import java.util.SplittableRandom;

/** Decides who has each turn of one run. */
interface Strategy {
    /** {@code ready} is never empty. It starts with {@code last} if that can go on, and goes round from there. */
    Actor choose(int turn, List<Actor> ready, Actor last);

    /** Each thread runs until it has to wait. */
    static Strategy unhurried() {
        return (turn, ready, last) -> ready.get(0);
    }

    static Strategy random(long seed) {
        SplittableRandom dice = new SplittableRandom(seed);
        return (turn, ready, last) -> ready.get(dice.nextInt(3) == 0 ? dice.nextInt(ready.size()) : 0);
    }
}
