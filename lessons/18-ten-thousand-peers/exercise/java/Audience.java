package lesson18;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.shown;

import highwater.rig.Reflect;
import highwater.trial.Trial;
import io.netty.channel.WriteBufferWaterMark;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import lesson18.Subscriber.Pace;

/** The learner's broadcaster and its subscribers. Every rule is checked whenever all is quiet. */
final class Audience {
    static final int UPDATE_SIZE = 1000;

    final Trial trial;
    private final long budget;
    private final Broadcaster broadcaster;
    /** Those that were open at the last check, or have connected since. */
    private final List<Subscriber> subscribers = new ArrayList<>();
    private int connected;
    private int published;
    private long skipped;

    Audience(long budget, Trial.Length length) {
        this.budget = budget;
        trial = new Trial("skip the subscriber that has no room", length);
        broadcaster = new Broadcaster(trial.loop(), trial.memory, budget);
    }

    Audience(long budget) {
        this(budget, Trial.Length.WATCHABLE);
    }

    Audience() {
        this(Long.MAX_VALUE);
    }

    Subscriber connect(Pace pace, WriteBufferWaterMark marks) {
        Subscriber subscriber = new Subscriber("subscriber " + ++connected, pace);
        subscriber.connection = trial.connect(4096, marks, opened -> {
            opened.name = "subscriber " + connected;
            opened.channel.pipeline().addLast(subscriber);
        });
        // A ChannelGroup is ordered by this number, which Netty draws at random. A seed must give the same run each time.
        Reflect.set(subscriber.connection.channel.id(), "hashCode", connected);
        subscribers.add(subscriber);
        return subscriber;
    }

    void subscribe(Subscriber subscriber) {
        broadcaster.subscribe(subscriber.connection.channel);
    }

    Subscriber join(Pace pace, WriteBufferWaterMark marks) {
        Subscriber subscriber = connect(pace, marks);
        subscribe(subscriber);
        return subscriber;
    }

    Subscriber join(Pace pace) {
        return join(pace, Trial.SMALL_MARKS);
    }

    List<Subscriber> joinMany(int count, Pace pace) {
        String kind = pace.name().toLowerCase(Locale.ROOT);
        trial.step(count == 1 ? "a " + kind + " subscriber joins" : shown(count) + " " + kind + " subscribers join");
        List<Subscriber> joined = new ArrayList<>();
        while (joined.size() < count) {
            joined.add(join(pace));
        }
        return joined;
    }

    void publish(int count, int size) {
        trial.step(count == 1 ? "an update of " + shown(size) + " bytes is published"
                : count + " updates of " + shown(size) + " bytes are published");
        for (int done = 0; done < count; done++) {
            publishOne(size);
        }
    }

    void publish(int count) {
        publish(count, UPDATE_SIZE);
    }

    void wake(Subscriber subscriber) {
        trial.step(subscriber.name + " reads until no more comes");
        trial.readToTheEnd(subscriber.connection);
        check();
    }

    void check() {
        trial.settle();
        expectBudgetKept();
        subscribers.removeIf(subscriber -> !subscriber.isOpen());
        subscribers.forEach(Subscriber::expectDelivery);
        expectInMemoryOnce();
        expect("skipped()", broadcaster.skipped(), skipped, "It goes up by one for each open subscriber that is unwritable "
                + "when an update is published. A closed channel is unwritable too, and does not count.");
        expect("subscribers()", broadcaster.subscribers(), subscribers.size(),
                "A subscriber counts until its channel closes, whoever closes it and whenever.");
    }

    private void publishOne(int size) {
        String update = (++published + ".".repeat(size)).substring(0, size);
        for (Subscriber subscriber : subscribers) {
            if (subscriber.connection.channel.isWritable()) {
                subscriber.due.add(update);
            } else if (subscriber.isOpen()) {
                skipped++;
            }
        }
        broadcaster.publish(update.getBytes(StandardCharsets.ISO_8859_1));
        check();
        for (Subscriber subscriber : subscribers) {
            while (subscriber.pace == Pace.QUICK && subscriber.connection.socket.held > 0) {
                subscriber.connection.peerReadsAll();
                if (subscriber.connection.pending() > 0) {
                    trial.settle();
                }
            }
        }
    }

    private void expectBudgetKept() {
        var kept = subscribers.stream().mapToLong(subscriber -> subscriber.connection.pending()).summaryStatistics();
        expectThat(kept.getSum() <= budget, "The pending bytes add up to " + shown(kept.getSum()) + ", and the budget is "
                + shown(budget) + ".\nAfter each update, close subscribers until the rest fit. Close them at once: a silent "
                + "peer never takes a last write.");
        subscribers.stream().filter(subscriber -> subscriber.isClosedByBroadcaster)
                .min(Comparator.comparingLong(subscriber -> subscriber.pendingWhenClosed)).ifPresent(least -> {
                    long sumWithIt = kept.getSum() + least.pendingWhenClosed;
                    expectThat(sumWithIt > budget, "You closed " + least.name + ". Had it stayed, the pending bytes would add "
                            + "up to " + shown(sumWithIt) + ", and the budget is " + shown(budget) + ".\nClose no more subscribers "
                            + "than you must: only those with the most pending bytes, until the rest fit. One that is only "
                            + "unwritable is skipped, and stays.");
                    expectThat(least.pendingWhenClosed >= kept.getMax(), "You closed " + least.name + " with "
                            + shown(least.pendingWhenClosed) + " bytes pending, and kept one with " + shown(kept.getMax())
                            + ".\nThose with the most pending bytes are closed first.");
                });
    }

    private void expectInMemoryOnce() {
        List<String> awaited = subscribers.stream().flatMap(subscriber -> subscriber.awaited().stream()).distinct().toList();
        long needed = awaited.stream().mapToLong(String::length).sum();
        // A buffer may be rounded up, to the allocator's default size or to a power of two.
        long allowed = 2 * needed + 256L * awaited.size();
        expectThat(trial.memory.bytes() <= allowed, "Buffers hold " + shown(trial.memory.bytes()) + " bytes, and the updates "
                + "that subscribers wait for have " + shown(needed) + ".\n" + (needed == 0
                        ? "Keep no update that nobody waits for. Each write releases one reference, and the one that "
                                + "the allocator gave you must be released too."
                        : "An update is in memory once, however many wait for it. Duplicates of a direct buffer share its "
                                + "bytes, but each channel copies a heap buffer."));
        expectThat(trial.memory.buffers() >= awaited.size(), "A subscriber waits for an update that is in no live buffer of "
                + "the allocator.\nTake each update's buffer from the allocator that you were given, and leave each write a "
                + "reference of its own.");
    }
}
