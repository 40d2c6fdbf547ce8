package highwater.agent;

import highwater.agent.hook.Tallies;
import highwater.agent.hook.Weaving;
import highwater.agent.look.Access;
import highwater.agent.look.Headroom;
import highwater.agent.look.Netty;
import highwater.agent.sample.Census;
import highwater.agent.sample.Sampler;
import highwater.agent.sample.Sampler.Depth;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import highwater.agent.trace.TraceFile;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** One use of the agent, from its options to its file. */
public final class Session {
    private static final long SAMPLE_INTERVAL_NS = 500_000_000;

    private static volatile Weaving ofTheJvm;

    private Session() {}

    /** For -javaagent. The work goes on in a thread that does not keep the JVM from ending. */
    public static void startWithJvm(String text, Instrumentation instrumentation) {
        Options options;
        try {
            options = new Options(text);
        } catch (IllegalArgumentException wrong) {
            System.err.println("highwater: the agent is off: " + wrong.getMessage());
            return;
        }
        Access.grantThrough(instrumentation);
        Weaving weaving = new Weaving(instrumentation, options.extent());
        ofTheJvm = weaving;
        if (options.mode == Options.Mode.RIG) {
            return;
        }
        Thread thread = new Thread(() -> {
            try (Weaving held = weaving) {
                run(options, held);
            } catch (Throwable failure) {
                System.err.println("highwater: the agent has stopped: " + reasonOf(failure));
            }
        }, "highwater");
        thread.setDaemon(true);
        thread.start();
    }

    /** It returns when it is done, and leaves no thread behind. The file has a trace, or else one line that says why not. */
    public static void attach(String text, Instrumentation instrumentation) throws IOException {
        Options options = new Options(text);
        if (options.mode == Options.Mode.FLIGHT) {
            startWithJvm(text, instrumentation);
            return;
        }
        try {
            Access.grantThrough(instrumentation);
            if (new Census().isEmpty()) {
                throw new IOException("it has no channel of Netty 4 open");
            }
            try (Weaving weaving = new Weaving(instrumentation, options.extent())) {
                run(options, weaving);
            }
        } catch (Throwable failure) {
            try (OutputStream out = new FileOutputStream(options.out)) {
                out.write(reasonOf(failure).getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    /** For the project's own test rigs, which run with -javaagent and stop a recording themselves. The hooks stay in. Internal. */
    public static Recorder recordInto(String file, List<Object> channels) throws IOException {
        return new Recorder(file, ofTheJvm.widened(), channels, channel -> false);
    }

    /** The same for a rig that has a clock of its own, and adds its channels as it opens them. Internal. */
    public static Recorder recordInto(String file, String netty, LongSupplier clock, boolean tellsWaits) throws IOException {
        return new Recorder(file, ofTheJvm.widened(), Collections.emptyList(), channel -> false, netty, clock, tellsWaits);
    }

    static String title(String what) {
        return what + " of " + System.getProperty("sun.java.command", "a JVM").split(" ")[0].replaceFirst(".*/", "")
                .replaceFirst("^([a-z0-9_]+\\.)+(?=[A-Z])", "");
    }

    static void sleepUntil(long nanoTime) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(nanoTime - System.nanoTime());
    }

    private static void run(Options options, Weaving weaving) throws IOException, InterruptedException {
        if (options.mode == Options.Mode.FLIGHT) {
            new FlightRecorder(options, weaving).fly();
        } else if (options.mode == Options.Mode.SAMPLE) {
            sample(options, weaving);
        } else {
            boolean takesAny = options.channels.isEmpty();
            String leftOut = takesAny ? "" : "Only channels with " + String.join(" or ", options.channels)
                    + " in their addresses were recorded. The service's other channels were not looked at.";
            if (!Recorder.recordFor(options.durationNs(), options.out, weaving, options::wants, takesAny ? 0 : -1, leftOut)) {
                throw new IOException(takesAny ? "no channel held anything, or did anything in that time. If it hangs, diagnose it"
                        : "no channel has " + String.join(" or ", options.channels) + " in its addresses");
            }
        }
    }

    private static void sample(Options options, Weaving weaving) throws IOException, InterruptedException {
        Sampler sampler = new Sampler(weaving);
        Tallies.begin();
        try (TraceFile file = new TraceFile(options.out, title("Samples"), Netty.versionOf(new Census().channels()), true)) {
            try {
                sampler.sample(new Census(), Depth.CLOSE, file);
                long end = System.nanoTime() + options.durationNs();
                while (end - System.nanoTime() > SAMPLE_INTERVAL_NS) {
                    sleepUntil(System.nanoTime() + SAMPLE_INTERVAL_NS);
                    sampler.sample(new Census(), Depth.CLOSE, file);
                }
                sleepUntil(end);
                sampler.sample(new Census(), Depth.FINAL, file);
            } catch (Headroom.Exhausted tight) {
                new Teller(file, System.nanoTime()).tell(Kind.RECORDER_NOTED,
                        "The samples end early, and leave out the idle channels: " + tight.getMessage() + '.', true);
            }
        } finally {
            Tallies.end();
        }
    }

    private static String reasonOf(Throwable failure) {
        boolean isExplained = failure instanceof IOException || failure instanceof Headroom.Exhausted;
        return isExplained && failure.getMessage() != null ? failure.getMessage() : failure.toString();
    }
}
