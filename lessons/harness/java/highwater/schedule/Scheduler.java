package highwater.schedule;

import highwater.trial.Attempt;
import highwater.trial.Crashes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;

/**
 * Lets one of a run's threads go at a time. The thread that comes to a switch point asks who is next, so most turns cost no
 * switch. The thread that makes the scheduler is its first actor, the host, and ends the others when the run is over.
 */
final class Scheduler {
    /** Unwinds a thread. It is neither an Exception nor an Error, so that nobody takes it for the learner's. */
    private static final class RunIsOver extends Throwable {
        private static final long serialVersionUID = 1;

        RunIsOver() {
            super(null, null, false, false);
        }
    }

    private static volatile Scheduler current;
    private static long turnsEver;

    final List<Actor> actors = new ArrayList<>();
    final Actor host = new Actor("loop", 0, Thread.currentThread(), null);
    private final Attempt attempt = Attempt.current();
    private volatile Actor running = host;
    /** Given who had the last turn, it says who has the next, or null to end the run. It is null before the run. */
    private UnaryOperator<Actor> referee;
    private boolean isOver;

    Scheduler() {
        actors.add(host);
        current = this;
    }

    /** The caller's own actor. */
    static Actor self() {
        Actor actor = current.running;
        if (actor.thread != Thread.currentThread()) {
            Carrier.stopIfLost();
            throw Refusals.ofAnotherThread();
        }
        return actor;
    }

    /** A switch point: returns when it is the caller's turn and the move is possible. False if it has timed out instead. */
    static boolean await(Move move) {
        return current.pause(self(), move);
    }

    static boolean isOver() {
        return current.isOver;
    }

    static List<Actor> actors() {
        return current.actors;
    }

    /** It only ever grows, also from one run to the next. */
    static long turn() {
        return turnsEver;
    }

    Actor add(String name, Runnable body) {
        Actor actor = new Actor(name, actors.size(), Carrier.named(name), body);
        actors.add(actor);
        return actor;
    }

    /** Returns when the run is over, and every thread has left its body. */
    void run(Runnable hostsBody, UnaryOperator<Actor> chooser) {
        referee = chooser;
        perform(hostsBody);
        isOver = true;
        for (Actor actor : actors) {
            if (actor != host && actor.body == null && actor.next != null) {
                handOver(actor);
                awaitTurn(host);
            }
        }
    }

    private boolean pause(Actor self, Move move) {
        if (referee == null) {
            if (!move.isPossible.getAsBoolean()) {
                throw Refusals.ofAWaitOnTheLoop();
            }
            return true;
        }
        if (!isOver) {
            self.next = move;
            handOver(choose(self));
            awaitTurn(self);
        }
        if (isOver) {
            Scheduler.<RuntimeException>throwUndeclared(new RunIsOver());
        }
        self.isTimedOut = false;
        return move.isPossible.getAsBoolean();
    }

    private Actor choose(Actor last) {
        Actor chosen = null;
        try {
            chosen = isOver ? null : referee.apply(last);
        } catch (RuntimeException | Error thrown) {
            Crashes.fail(thrown);
        }
        turnsEver++;
        isOver = chosen == null;
        return isOver ? host : chosen;
    }

    private void handOver(Actor actor) {
        Runnable body = actor.body;
        actor.body = null;
        attempt.busyThread = actor.thread;
        running = actor;
        if (body != null) {
            ((Carrier) actor.thread).assign(() -> {
                perform(body);
                Carrier.stopIfLost();
                actor.next = null;
                handOver(choose(actor));
            });
        }
        if (actor.thread != Thread.currentThread()) {
            LockSupport.unpark(actor.thread);
        }
    }

    private void perform(Runnable body) {
        try {
            body.run();
        } catch (Throwable thrown) {
            Carrier.stopIfLost();
            if (!(thrown instanceof RunIsOver)) {
                Crashes.fail(thrown);
            }
        }
    }

    /** The check interrupts the host when it has failed the test because the running thread does not come to a switch point. */
    private void awaitTurn(Actor self) {
        while (running != self) {
            LockSupport.park();
            Actor lost = running;
            if (self == host && lost != host && Thread.interrupted()) {
                ((Carrier) lost.thread).giveUp();
                lost.next = null;
                isOver = true;
                running = host;
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void throwUndeclared(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
