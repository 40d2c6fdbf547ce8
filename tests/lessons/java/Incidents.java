import highwater.check.Compiler;
import highwater.check.Program;
import highwater.check.Runner;
import highwater.trial.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Plays the incidents of the folders that are named, and exits with 1 if any goes otherwise than told. */
public final class Incidents {
    private static final Runner RUNNER = new Runner(Duration.ofMinutes(2));

    private Incidents() {}

    public static void main(String[] folders) throws Exception {
        boolean allAsTold = true;
        for (String folder : folders) {
            allAsTold &= play(Path.of(folder), "starter", "broken") & play(Path.of(folder), "solution", "repaired");
        }
        Runtime.getRuntime().halt(allAsTold ? 0 : 1);  // An incident may have left a thread hanging, on purpose.
    }

    /** A page has no exercise, and its one Java file stands for both versions. */
    private static boolean play(Path lesson, String version, String method) throws Exception {
        Path exercise = lesson.resolve("exercise/java");
        boolean isPage = !Files.exists(exercise);
        Path answer = only(isPage ? lesson : exercise.resolve(version), ".java");
        Path incident = only(lesson.resolve("incident"), "Incident.java");
        Compiler compiler = isPage ? new Compiler(incident.getParent())
                : new Compiler(incident.getParent(), lesson, exercise, exercise.resolve("given"));
        String className = (isPage ? "" : "lesson" + lesson.getFileName().toString().substring(0, 2) + ".")
                + incident.getFileName().toString().replace(".java", "");
        Optional<Failure> surprise;
        try {
            Program program = compiler.compile(answer, answer.getFileName().toString());
            surprise = RUNNER.run(program, new Program.Case(className, method), 1, Optional.empty()).failure();
        } catch (Failure errors) {
            surprise = Optional.of(errors);
        }
        System.out.println((surprise.isEmpty() ? "ok      " : "FAILED  ") + className + ": the " + method + " version does as told");
        surprise.ifPresent(failure -> System.out.println(failure.getMessage() + "\n" + failure.details));
        return surprise.isEmpty();
    }

    private static Path only(Path folder, String ending) throws IOException {
        try (Stream<Path> inside = Files.list(folder)) {
            List<Path> found = inside.filter(file -> file.toString().endsWith(ending)).toList();
            if (found.size() != 1) {
                throw new IOException(folder + " must have one *" + ending);
            }
            return found.get(0);
        }
    }
}
