package highwater.check;

import highwater.trial.Failure;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Runs an answer as a real program, with real threads and the real clock, as visualizer/desktop/commands/incident.cpp asks:
 *
 * <pre>Launch LESSON ANSWER CLASS ARGUMENT...</pre>
 *
 * CLASS has the main method, and is in the folder LESSON/incident. If the answer does not compile, the exit status is 1.
 */
public final class Launch {
    private Launch() {}

    public static void main(String[] arguments) throws Exception {
        Path lesson = Path.of(arguments[0]);
        Path answer = Path.of(arguments[1]);
        Program program;
        try {
            program = new Compiler(lesson.resolve("incident"), lesson.resolve("exercise/java/given"))
                    .compile(answer, answer.getFileName().toString(), false);
        } catch (Failure errors) {
            System.out.print(errors.getMessage() + "\n\n" + errors.details);
            System.exit(1);
            return;
        }
        program.loadAnew().loadClass(arguments[2]).getMethod("main", String[].class)
                .invoke(null, (Object) Arrays.copyOfRange(arguments, 3, arguments.length));
    }
}
