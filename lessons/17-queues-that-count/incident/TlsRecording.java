package lesson17;

import highwater.trial.Attempt;
import highwater.trial.Trial;
import java.nio.file.Path;
import java.util.Optional;

/** Makes the chapter's recording, in the file that is named. The script "record" runs it. */
public final class TlsRecording {
    private TlsRecording() {}

    public static void main(String[] arguments) throws Exception {
        Thread.currentThread().setName("loop");
        Attempt attempt = Attempt.begin("", 1, Optional.of(Path.of(arguments[0])), false);
        Trial trial = new Trial("");

        trial.step("the client connects, and SslHandler begins the handshake");
        TlsLink link = new TlsLink(trial);

        trial.step("three batches of 1,000 bytes are written and flushed, and the broker has not answered yet");
        link.write(3, 1000);
        link.flush();

        trial.step("the broker answers, and the handshake ends");
        link.finishHandshake();

        trial.step("one more batch fills the socket, and the broker reads nothing");
        link.fillSocket();

        trial.step("ten lines of 100 bytes are written");
        link.write(10, 100);

        trial.step("one flush follows");
        link.flush();

        trial.step("three more lines are written, each with a flush of its own");
        link.writeAndFlushEach(3, 100);
        attempt.end().ifPresent(failure -> {
            throw failure;
        });
    }
}
