package highwater.check;

import highwater.trial.Attempt;
import highwater.trial.Connection;
import highwater.trial.Trial;
import java.util.Optional;

/** Loads Netty's classes on the second processor, while the first compiles. */
final class WarmUp {
    private static final Thread THREAD = new Thread(() -> {
        Attempt.begin("", 0, Optional.empty(), false);
        Trial trial = new Trial("");
        Connection connection = trial.connect(1, Trial.SMALL_MARKS);
        connection.channel.writeAndFlush(trial.memory.bufferOf("warm"));
        connection.channel.close();
        trial.settle();
    });

    private WarmUp() {}

    static void begin() {
        THREAD.start();
    }

    static void finish() throws InterruptedException {
        THREAD.join();
    }
}
