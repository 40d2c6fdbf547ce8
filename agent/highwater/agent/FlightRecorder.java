package highwater.agent;

import highwater.agent.hook.Tallies;
import highwater.agent.hook.Weaving;
import highwater.agent.look.Channels;
import highwater.agent.look.Headroom;
import highwater.agent.look.Netty;
import highwater.agent.sample.Census;
import highwater.agent.sample.Sampler;
import highwater.agent.sample.Sampler.Depth;
import highwater.agent.trace.Event;
import highwater.agent.trace.TraceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** Keeps the latest samples, and saves them when a channel passes the limit. */
final class FlightRecorder {
    private static final long SECOND_NS = TimeUnit.SECONDS.toNanos(1);
    private static final int MOST_SAMPLES = 60;
    private static final int MOST_EVENTS = 30_000;
    /** It rests so many times as long as a sample took, which bounds its share of one processor. */
    private static final int REST_FOR_WORK = 100;
    private static final int WARMING_SAMPLES = 5;
    private static final int MOST_INCIDENTS = 10;
    private static final long REST_AFTER_INCIDENT_NS = 60 * SECOND_NS;

    private final Options options;
    private final Weaving weaving;
    private final Sampler sampler;
    private final Deque<List<Event>> ring = new ArrayDeque<>();
    private long samples;
    private long restNs;

    FlightRecorder(Options options, Weaving weaving) {
        this.options = options;
        this.weaving = weaving;
        sampler = new Sampler(weaving);
    }

    void fly() throws IOException, InterruptedException {
        if (!new File(options.folder).isDirectory() || !new File(options.folder).canWrite()) {
            throw new IOException(options.folder + " is no folder that this JVM can write to");
        }
        for (int incidents = 0; incidents < MOST_INCIDENTS; incidents++) {
            awaitIncident();
            Tallies.begin();
            try {
                saveIncident();
            } catch (IOException | RuntimeException | OutOfMemoryError failure) {
                System.err.println("highwater: a channel has passed the limit, but not all could be saved: " + failure);
            } finally {
                Tallies.end();
            }
            // One fault is one incident, however long it lasts.
            long earliest = System.nanoTime() + REST_AFTER_INCIDENT_NS;
            while (sampleAtRest() > options.limit || earliest - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.sleep(restNs);
            }
        }
        throw new IOException("it has saved " + MOST_INCIDENTS + " incidents");
    }

    /** A hook sees at once what Netty counts. What only handlers and tasks hold, the next sample finds. */
    private void awaitIncident() throws InterruptedException {
        Tallies.setAlarm(options.limit);
        while (Tallies.isAlarmSet() && sampleAtRest() <= options.limit) {
            LockSupport.parkNanos(Tallies.isAlarmSet() ? restNs : 0);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        Tallies.setAlarm(Long.MAX_VALUE);
    }

    /** Returns the most that one channel holds. */
    private long sampleAtRest() {
        long began = System.nanoTime();
        try {
            return sample(Depth.AT_REST);
        } catch (Headroom.Exhausted perhapsOnlyGarbage) {
            return 0;
        } catch (OutOfMemoryError neededByTheService) {
            ring.clear();
            return 0;
        } finally {
            // The first few are slow only because their code is new.
            long rest = ++samples > WARMING_SAMPLES ? REST_FOR_WORK * (System.nanoTime() - began) : 0;
            restNs = Math.min(Math.max(rest, SECOND_NS), REST_AFTER_INCIDENT_NS);
        }
    }

    private long sample(Depth depth) {
        List<Event> events = new ArrayList<>();
        long most = sampler.sample(new Census(), depth, events::add);
        ring.add(events);
        while (ring.size() > MOST_SAMPLES || (ring.size() > 1 && ring.stream().mapToInt(List::size).sum() > MOST_EVENTS)) {
            ring.remove();
        }
        return most;
    }

    /** The JVM may not have long to live, so it saves at once, and again when it has seen what moves. */
    private void saveIncident() throws IOException, InterruptedException {
        String name = new File(options.folder, "highwater-" + Target.ownId() + '-'
                + DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").format(LocalDateTime.now())).getPath();
        saveRing(name + ".hwtrace");
        System.err.println("highwater: a channel holds more than " + options.limit + " bytes. Saved " + name + ".hwtrace");
        for (long end = System.nanoTime() + options.durationNs(); end - System.nanoTime() > 0;) {
            sample(Depth.CLOSE);
            Session.sleepUntil(System.nanoTime() + SECOND_NS / 2);
        }
        saveRing(name + ".hwtrace");
        Set<String> peers = new Census().fullest(channel -> true, options.limit).stream()
                .map(Channels::remote).collect(Collectors.toSet());
        if (!peers.isEmpty()) {
            try (Weaving wider = weaving.widened()) {
                Recorder.recordFor(SECOND_NS, name + ".part", wider, channel -> peers.contains(Channels.remote(channel)), -1, "");
            }
            Files.move(new File(name + ".part").toPath(), new File(name + "-events.hwtrace").toPath());
        }
    }

    private void saveRing(String path) throws IOException {
        Census census = new Census();
        try (TraceFile file = new TraceFile(path + ".part", Session.title("The flight recorder"),
                Netty.versionOf(census.channels()), true)) {
            ring.forEach(sample -> sample.forEach(file));
            sampler.sample(census, Depth.FINAL, file);
        }
        Files.move(new File(path + ".part").toPath(), new File(path).toPath(), StandardCopyOption.ATOMIC_MOVE);
    }
}
