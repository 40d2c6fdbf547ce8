import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Has highwater's agent record a scenario's channels, from some step on. The JVM must have it as -javaagent. */
final class Tap implements Closeable {
    private final String file;
    private final int firstStep;
    private Closeable recorder;

    /** With a null file it does nothing. */
    Tap(String file, int firstStep) {
        this.file = file;
        this.firstStep = firstStep;
    }

    void beforeStep(int number, List<Connection> connections) throws ReflectiveOperationException {
        if (file != null && number == firstStep) {
            List<Object> channels = connections.stream().<Object>map(each -> each.channel).toList();
            recorder = (Closeable) Class.forName("highwater.agent.Session", true, null)
                    .getMethod("recordInto", String.class, List.class).invoke(null, file, channels);
        }
        if (recorder != null) {
            recorder.getClass().getMethod("step", String.class).invoke(recorder, Integer.toString(number));
        }
    }

    @Override
    public void close() throws IOException {
        if (recorder != null) {
            recorder.close();
        }
    }
}
