import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.LogManager;

/** Plays scenarios on the Netty of the class path. It prints their transcripts or, after --save, writes NAME.transcript. */
public final class Oracle {
    private Oracle() {}

    public static void main(String[] args) throws IOException {
        LogManager.getLogManager().reset();
        boolean save = args.length > 0 && args[0].equals("--save");
        for (String file : List.of(args).subList(save ? 1 : 0, args.length)) {
            String transcript = new Player(Files.readAllLines(Path.of(file))).play();
            if (save) {
                Files.writeString(Path.of(file.replaceFirst("\\.scenario$", "") + ".transcript"), transcript);
            } else {
                System.out.print(transcript);
            }
        }
        System.exit(0);
    }
}
