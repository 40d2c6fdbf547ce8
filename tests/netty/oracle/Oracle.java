import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.LogManager;

/**
 * Plays scenarios on the Netty of the class path. It prints their transcripts or, after --save, writes NAME.transcript.
 * After --record it also has the agent write NAME.hwtrace, for every other scenario from its middle on.
 */
public final class Oracle {
    private Oracle() {}

    public static void main(String[] args) throws IOException {
        LogManager.getLogManager().reset();
        boolean record = args.length > 0 && args[0].equals("--record");
        boolean save = record || (args.length > 0 && args[0].equals("--save"));
        int played = 0;
        for (String file : List.of(args).subList(save ? 1 : 0, args.length)) {
            String name = file.replaceFirst("\\.scenario$", "");
            String transcript = new Player(Files.readAllLines(Path.of(file))).play(record ? name + ".hwtrace" : null, played++ % 2 == 1);
            if (save) {
                Files.writeString(Path.of(name + ".transcript"), transcript);
            } else {
                System.out.print(transcript);
            }
        }
        System.exit(0);
    }
}
