package lesson12;

import static highwater.trial.Expect.expect;

import highwater.schedule.Cues;
import highwater.schedule.Schedules;
import highwater.trial.Connection;
import highwater.trial.Trial;
import java.util.Optional;

/** A worker sends a command, and then the event loop sends a heartbeat. */
final class OvertakingIncident {
    private Connection server;

    void broken() {
        expect("The wire", sendBoth(), "PING;GET alice;");
    }

    void repaired() {
        expect("The wire", sendBoth(), "GET alice;PING;");
    }

    private String sendBoth() {
        Schedules.Ending ending = Schedules.play(new Cues().then("worker").then("loop"), world -> {
            Trial trial = world.trial;
            server = world.connect(4096, Trial.SMALL_MARKS);
            Client client = new Client(server.channel);
            trial.loop().execute(() -> expect("The heartbeat's ticket", client.send(trial.memory.bufferOf("PING;")), 2));
            world.spawn("worker", () -> expect("The worker's ticket", client.send(trial.memory.bufferOf("GET alice;")), 1));
        });
        expect("The finding", ending.finding(), Optional.empty());
        return server.sentText();
    }
}
