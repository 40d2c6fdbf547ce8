package highwater.schedule;

import highwater.trial.Attempt;
import highwater.trial.Connection;
import highwater.trial.Trial;
import java.util.ArrayList;
import java.util.List;

/** Tells each turn of a run to its story, and as a step to its recording. */
final class Narrator {
    private static final int MOST_STEPS = 3000;

    /** Netty has no switch points, so what it has done in a turn is told by what has changed. */
    private final class Watched {
        final Connection connection;
        long sent;
        boolean wasWritable = true;
        boolean wasOpen = true;

        Watched(Connection connection) {
            this.connection = connection;
        }

        void tellChanges(boolean isHeard) {
            boolean isOpen = connection.channel.isOpen();
            boolean isWritable = connection.channel.isWritable();
            if (isHeard && connection.socket.sent != sent) {
                story.add("sends " + (connection.socket.sent - sent) + " bytes");
            }
            if (isHeard && (isOpen != wasOpen || isWritable != wasWritable)) {
                story.add(!isOpen ? "closes the socket" : isWritable ? "makes the channel writable" : "makes the channel unwritable");
            }
            sent = connection.socket.sent;
            wasOpen = isOpen;
            wasWritable = isWritable;
        }
    }

    final Story story = new Story();
    private final Attempt attempt = Attempt.current();
    private final Trial trial;
    private final List<Watched> watched = new ArrayList<>();
    private int turns;

    Narrator(Trial trial) {
        this.trial = trial;
        trial.step("the connection is set up");
    }

    /** An event for the lanes of the stage, of a kind that the trace format has and the agent cannot see. */
    static void mark(String kind, Object subject, Object... values) {
        Attempt.current().tape.mark(kind, subject, values);
    }

    void watch(Connection connection) {
        watched.add(new Watched(connection));
    }

    void tell(String deed) {
        tellEffects();
        story.add(deed);
    }

    void tellEffects() {
        for (Watched each : watched) {
            each.tellChanges(turns > 0);
        }
    }

    void endTurn(Actor last) {
        tellEffects();
        if (last.next == null) {
            mark("thread_ended", null);
        }
    }

    /** {@code next} is null when the run has ended. */
    void passTurn(Actor last, Actor next) {
        if (next != last || turns == 0) {
            if (next != null || !last.isReady()) {
                story.endStretch(last);
            }
            if (next == null) {
                return;
            }
            story.beginStretch(next);
        }
        String deed = next.isTimedOut ? "times out" : next.next.deed.get();
        story.add(deed, next.site, next.next.access != null);
        if (++turns == MOST_STEPS) {
            conclude("the rest of this run is too long to record");
        } else if (attempt.isRecorded) {
            trial.step(next.name + " " + (deed.isEmpty() ? next.next.action : deed));
        }
    }

    /** A thread that hangs leaves no event, so a last step says how the run has ended. */
    void conclude(String caption) {
        attempt.tape.step(caption);
        attempt.tape.stop();
    }
}
