import io.netty.channel.ChannelHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.util.ArrayList;
import java.util.List;

/** Leaves bytes in each place that the closing page names, and expects the reading that it gives. */
final class ProbeIncident implements Incident {
    @Override
    public void broken(Rig rig) throws Exception {
        Connection inTasks = connect(rig);
        rig.onAnotherThread(() -> inTasks.channel.writeAndFlush(rig.buffer("x".repeat(1000))));
        expect("In tasks", probe(rig, inTasks), "tasks=1 pending=0 flushed=0");

        Connection unflushed = connect(rig);
        unflushed.channel.write(rig.buffer("x".repeat(1000)));
        expect("Unflushed", probe(rig, unflushed), "tasks=0 pending=1096 flushed=0");

        Connection full = connect(rig);
        full.channel.writeAndFlush(rig.buffer("x".repeat(5000)));
        expect("Behind a full socket", probe(rig, full), "tasks=0 pending=5096 flushed=1");

        Connection inHandler = connect(rig, new ChunkedWriteHandler());
        expectThat(!inHandler.channel.write(rig.buffer("x".repeat(1000))).isDone(), "The promise is done");
        expect("Inside a handler", probe(rig, inHandler), "tasks=0 pending=0 flushed=0");

        Connection nowhere = connect(rig);
        expectThat(nowhere.channel.writeAndFlush("no encoder takes this").cause() != null, "It did not fail");
        expect("Nowhere", probe(rig, nowhere), "tasks=0 pending=0 flushed=0");
    }

    @Override
    public void repaired(Rig rig) throws Exception {
        Connection client = connect(rig);
        client.channel.writeAndFlush(rig.buffer("x".repeat(5000)));
        rig.readToTheEnd(client);
        expect("Drained", probe(rig, client), "tasks=0 pending=0 flushed=0");
        client.channel.close();
        expect("Closed", probe(rig, client), "");
    }

    private static Connection connect(Rig rig, ChannelHandler... handlers) throws Exception {
        return rig.connect(4096, WriteBufferWaterMark.DEFAULT, handlers);
    }

    private static String probe(Rig rig, Connection connection) {
        List<String> readings = new ArrayList<>();
        WriteProbe.probe(connection.channel, reading -> readings.add(
                "tasks=%d pending=%d flushed=%d".formatted(reading.tasks(), reading.pending(), reading.flushed())));
        rig.run();
        return String.join(", ", readings);
    }
}
