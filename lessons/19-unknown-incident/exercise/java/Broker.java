package lesson19;

import highwater.trial.Trial;
import io.netty.buffer.ByteBuf;
import java.util.function.Consumer;

/** Has so many scans, and delivers them when the test says. */
final class Broker implements Backend.Scans {
    boolean isPaused;
    private final Trial trial;
    private final Source scans;
    private final int count;
    private Consumer<ByteBuf> consumer;

    Broker(Trial trial, Source scans, int count) {
        this.trial = trial;
        this.scans = scans;
        this.count = count;
    }

    @Override public void subscribe(Consumer<ByteBuf> subscriber) { consumer = subscriber; }
    @Override public void setPaused(boolean paused) { isPaused = paused; }
    @Override public void cancel() { consumer = null; }

    boolean isSubscribed() {
        return consumer != null;
    }

    /** As many as it may. False if that is none. */
    boolean deliver() {
        int before = scans.made;
        while (isSubscribed() && !isPaused && scans.made < count) {
            consumer.accept(scans.makeNext());
            trial.settle();
        }
        return scans.made > before;
    }
}
