package lesson18;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Twenty updates of 1,000 bytes for ten thousand subscribers, of which a thousand never read. */
final class BroadcastIncident {
    private final Trial trial = new Trial("");
    private final Broadcaster broadcaster = new Broadcaster(trial.loop(), trial.memory, 1_000_000);
    private final List<Connection> silent = Stream.generate(this::subscriber).limit(1000).toList();
    private final List<Connection> quick = Stream.generate(this::subscriber).limit(9000).toList();

    void broken() {
        playTheMatch();
        expect("The sum of pending", sumOfPending(), 17_536_000);
        expect("Bytes in memory", trial.memory.bytes(), 16_000_000);
        expect("Closed", closed(), 0);

        SharedBuffers.expectOnlyDuplicatesToWork();
        SharedBuffers.expectHeapCosts();
    }

    void repaired() {
        playTheMatch();
        expect("The sum of pending", sumOfPending(), 999_552);
        expect("Bytes in memory", trial.memory.bytes(), 2000);
        expect("Closed", closed(), 544);
    }

    private Connection subscriber() {
        Connection connection = trial.connect(4096, Trial.SMALL_MARKS);
        connection.socket.onTaken = connection.socket.wire::update;  // Keeping the bytes would take 200 MB.
        broadcaster.subscribe(connection.channel);
        return connection;
    }

    private void playTheMatch() {
        CRC32 published = new CRC32();
        for (byte number = 1; number <= 20; number++) {
            byte[] update = new byte[1000];
            Arrays.fill(update, number);
            published.update(update);
            broadcaster.publish(update);
            quick.forEach(Connection::peerReadsAll);
        }
        trial.settle();
        expectThat(quick.stream().allMatch(each -> each.socket.wire.getValue() == published.getValue()),
                "A quick subscriber did not get every update, once and in order");
    }

    private long sumOfPending() {
        return silent.stream().mapToLong(Connection::pending).sum();
    }

    private long closed() {
        return silent.stream().filter(each -> !each.channel.isOpen()).count();
    }
}
