import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import java.util.concurrent.Callable;

/** A worker writes a row that is over the high mark, and then waits at the gate. */
final class LostWakeupIncident implements Incident {
    private interface Waiting { boolean awaitWritable(Channel channel) throws InterruptedException; }

    @Override
    public void broken(Rig rig) throws Exception {
        FlushingGate gate = new FlushingGate();
        expectThat(hangsAfterADrain(rig, gate, gate::awaitWritable), "The early signal was heard");
        FlushingGate other = new FlushingGate();
        expectThat(hangsAfterAClose(rig, other, other::awaitWritable), "The close woke the worker");
    }

    @Override
    public void repaired(Rig rig) throws Exception {
        SoundGate gate = new SoundGate();
        expectThat(!hangsAfterADrain(rig, gate, gate::awaitWritable), "The signal was lost");
        SoundGate other = new SoundGate();
        expectThat(!hangsAfterAClose(rig, other, other::awaitWritable), "The close went unheard");
    }

    /** The loop's thread holds the gate's monitor, which stops the worker just before it locks. */
    private boolean hangsAfterADrain(Rig rig, ChannelHandler gate, Waiting waiting) throws Exception {
        Connection client = rig.connect(2048, Rig.SMALL_MARKS, gate);
        Thread worker;
        synchronized (gate) {
            worker = startWorker(rig, client, waiting);
            spinUntil(() -> worker.getState() == Thread.State.BLOCKED && isInGate(worker, gate));
            rig.readToTheEnd(client);
        }
        settle(worker);
        rig.readToTheEnd(client);
        expectThat(client.channel.isWritable(), "The row did not drain");
        return settle(worker) == Thread.State.WAITING;
    }

    private boolean hangsAfterAClose(Rig rig, ChannelHandler gate, Waiting waiting) throws Exception {
        Connection client = rig.connect(2048, Rig.SMALL_MARKS, gate);
        Thread worker = startWorker(rig, client, waiting);
        expect("The worker of a stalled client", settle(worker), Thread.State.WAITING);
        rig.run();
        client.channel.close();
        rig.run();
        return settle(worker) == Thread.State.WAITING;
    }

    private static Thread startWorker(Rig rig, Connection client, Waiting waiting) {
        Thread worker = new Thread(() -> {
            client.channel.write(rig.buffer("r".repeat(3000)));
            try {
                waiting.awaitWritable(client.channel);
            } catch (InterruptedException interrupted) {
                throw new AssertionError(interrupted);
            }
        });
        worker.setDaemon(true);
        worker.start();
        return worker;
    }

    private static boolean isInGate(Thread worker, ChannelHandler gate) {
        StackTraceElement[] stack = worker.getStackTrace();
        return stack.length > 0 && stack[0].getClassName().equals(gate.getClass().getName());
    }

    /** Lets the worker end or wait. A notified thread stops being WAITING before notifyAll returns. */
    private static Thread.State settle(Thread worker) throws Exception {
        spinUntil(() -> !worker.isAlive() || worker.getState() == Thread.State.WAITING);
        return worker.getState();
    }

    private static void spinUntil(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.yield();
        }
    }
}
