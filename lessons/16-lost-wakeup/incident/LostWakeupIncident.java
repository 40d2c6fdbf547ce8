package lesson16;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.schedule.Cues;
import highwater.schedule.Finding;
import highwater.schedule.Schedules;
import highwater.schedule.World;
import highwater.trial.Connection;
import java.util.function.Function;

/** The chapter's three hangs. The starter is its first attempt, and FlushingGate its second. */
final class LostWakeupIncident {
    private static final Function<World, Proxy> ANSWER = world -> Proxy.withTheAnswer(world, Proxy.ROWS);

    private Connection client;

    void broken() {
        expect("The first attempt", withAReader(ANSWER, ""), "DEADLOCK");
        expect("Bytes sent", client.socket.sent, 0);
        expect("Pending", client.pending(), 3096);

        expect("The second attempt, unhurried", withAReader(Proxy::withTheSecondAttempt, ""), "no finding");
        expect("Bytes sent", client.socket.sent, 3100);

        expect("The second attempt, after a close", withAClose(Proxy::withTheSecondAttempt), "DEADLOCK");
        expectThat(!client.channel.isWritable() && !client.channel.isActive(), "The channel is not closed and unwritable");

        expect("The second attempt, preempted", withAReader(Proxy::withTheSecondAttempt, "takes the lock"), "LOST_WAKEUP");
        expect("Bytes sent", client.socket.sent, 3000);
        expectThat(client.channel.isWritable() && client.pending() == 0, "The row did not drain");
    }

    void repaired() {
        for (String preemption : new String[] {"", "takes the lock", "begins to wait"}) {
            expect("The repaired gate", withAReader(ANSWER, preemption), "no finding");
            expect("Bytes sent", client.socket.sent, 3100);
        }
        expect("The repaired gate, after a close", withAClose(ANSWER), "no finding");
    }

    private String withAReader(Function<World, Proxy> proxy, String until) {
        return play(new Cues().then("worker", until).then("loop").then("peer").then("loop"),
                proxy.andThen(Proxy::forAClientThatReads));
    }

    /** The worker also runs after the loop, so it is waiting when the close comes. */
    private String withAClose(Function<World, Proxy> proxy) {
        return play(new Cues().then("worker").then("loop").then("worker").then("loop").then("reaper"),
                proxy.andThen(Proxy::forAClientThatStallsAndIsClosed));
    }

    private String play(Cues cues, Function<World, Proxy> program) {
        return Schedules.play(cues, world -> client = program.apply(world).client).finding()
                .map(Finding::kind).map(Finding.Kind::name).orElse("no finding");
    }
}
