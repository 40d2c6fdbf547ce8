package highwater.check;

import highwater.trial.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Tests answers to one exercise, as visualizer/desktop/checker/java_exercise.cpp asks:
 *
 * <pre>Check explain|judge FOLDER NAME SECONDS SEEDS ANSWER...</pre>
 *
 * FOLDER is the lesson's exercise/java, NAME is what the learner's file is called, SECONDS is the limit for one test, and
 * SEEDS has commas between them. For the answer at index N it writes N.report, which has the verdict, the counts of tests
 * passed and of all, a line of the answer, and the test's name on a line each, and then the message; and N.details and
 * N.printed. To judge, it stops at the first failure. To explain, it has the agent record the first test that fails, or else
 * the last, into N.hwtrace, and the same test with the solution into N.reference.hwtrace, unless the tests
 * search schedules. After an answer that cannot be stopped it leaves the rest to another JVM.
 */
public final class Check {
    private final boolean explains;
    private final Path folder;
    private final String name;
    private final Runner runner;
    private final List<Long> seeds;
    private final Compiler compiler;

    private Check(List<String> arguments) throws IOException {
        explains = arguments.get(0).equals("explain");
        folder = Path.of(arguments.get(1));
        name = arguments.get(2);
        runner = new Runner(Duration.ofSeconds(Long.parseLong(arguments.get(3))));
        seeds = List.of(arguments.get(4).split(",")).stream().map(Long::valueOf).toList();
        compiler = new Compiler(folder, folder.resolve("given"));
    }

    public static void main(String[] arguments) throws Exception {
        Check check = new Check(List.of(arguments));
        WarmUp.begin();
        for (int index = 0; index + 5 < arguments.length && !check.runner.hasLostAThread(); index++) {
            Report report = new Report();
            check.test(Path.of(arguments[index + 5]), report, Integer.toString(index));
            report.save(Integer.toString(index));
        }
        Runtime.getRuntime().halt(0);  // An answer may have left a thread behind.
    }

    private void test(Path answer, Report report, String stem) throws IOException, InterruptedException, ClassNotFoundException {
        Program program;
        try {
            program = compiler.compile(answer, name);
        } catch (Failure errors) {
            report.outcome = new Runner.Outcome(Optional.of(errors), "");
            return;
        }
        if (program.tests().isEmpty()) {
            throw new IOException("The lesson has no tests.");
        }
        WarmUp.finish();
        report.total = program.tests().size();
        for (int index = 0; index < seeds.size() && report.outcome.failure().isEmpty(); index++) {
            runAll(program, seeds.get(index), report);
        }
        if (report.outcome.failure().isPresent()) {
            report.slip = Overrides.slipIn(program);
        }
        if (explains && !runner.hasLostAThread()) {
            runner.run(program, report.shown, report.seed, Optional.of(Path.of(stem + ".hwtrace")));
            if (!program.explores()) {
                runner.run(compiler.compile(folder.resolve("solution").resolve(name), name), report.shown, report.seed,
                        Optional.of(Path.of(stem + ".reference.hwtrace")));
            }
        }
    }

    private void runAll(Program program, long seed, Report report) throws InterruptedException {
        report.seed = seed;
        report.passed = 0;
        for (Program.Case test : program.tests()) {
            Runner.Outcome outcome = runner.run(program, test, seed, Optional.empty());
            if (report.outcome.failure().isEmpty()) {
                report.shown = test;
                report.outcome = outcome;
            }
            if (outcome.failure().isEmpty()) {
                report.passed++;
            } else if (!explains || outcome.failure().get().kind == Failure.Kind.NEVER_FINISHED) {
                return;  // After one that never ends, the rest would most likely use up their time as well.
            }
        }
    }

    private static final class Report {
        Program.Case shown = new Program.Case("", "");
        Runner.Outcome outcome = new Runner.Outcome(Optional.empty(), "");
        Optional<String> slip = Optional.empty();
        long seed;
        int passed;
        int total;

        /** After a slip of the language, the test's rule would only mislead, so no more is kept than what it saw. */
        void save(String stem) throws IOException {
            Optional<Failure> failure = outcome.failure();
            String said = failure.map(Failure::getMessage).orElse("");
            Files.writeString(Path.of(stem + ".details"), failure.map(found -> found.details).orElse(""));
            Files.writeString(Path.of(stem + ".printed"), outcome.printed());
            Files.writeString(Path.of(stem + ".report"), String.join("\n",
                    failure.map(found -> found.kind.name().toLowerCase(Locale.ROOT)).orElse("passed"),
                    Integer.toString(passed), Integer.toString(total), failure.map(found -> found.line).orElse(0).toString(),
                    shown.method(), slip.map(advice -> advice + "\n" + said.lines().findFirst().orElse("")).orElse(said)));
        }
    }
}
