import io.netty.buffer.ByteBuf;
import java.util.function.ToIntFunction;

/** A worker sends a command, and then the event loop sends a heartbeat. */
final class OvertakingIncident implements Incident {
    @Override
    public void broken(Rig rig) throws Exception {
        Connection server = rig.connect(4096, Rig.SMALL_MARKS);
        sendBoth(rig, new LockedClient(server.channel)::send);
        expectThat(server.hasSent("PING;GET alice;"), "The heartbeat did not overtake");
    }

    @Override
    public void repaired(Rig rig) throws Exception {
        Connection server = rig.connect(4096, Rig.SMALL_MARKS);
        sendBoth(rig, new QueueingClient(server.channel)::send);
        expectThat(server.hasSent("GET alice;PING;"), "The commands are not in ticket order");
    }

    private void sendBoth(Rig rig, ToIntFunction<ByteBuf> send) throws Exception {
        rig.onAnotherThread(() -> expect("The worker's ticket", send.applyAsInt(rig.buffer("GET alice;")), 1));
        expect("The heartbeat's ticket", send.applyAsInt(rig.buffer("PING;")), 2);
        rig.run();
    }
}
