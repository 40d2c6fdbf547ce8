package highwater.agent;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process, as Linux's /proc shows it. To attach is to send SIGQUIT, which ends any process that does not catch it. */
final class Target {
    private static final int SIGQUIT = 3;

    final String id;

    Target(String id) {
        this.id = id;
    }

    static String ownId() throws IOException {
        return Paths.get("/proc/self").toRealPath().getFileName().toString();
    }

    Path file(String name) {
        return Paths.get("/proc", id, name);
    }

    void expectReadyJvm() throws IOException {
        expect(Files.exists(file("status")), "there is no such process");
        expect(Files.isReadable(file("root/tmp")), "it is another user's; run this as that user, or as root");
        String status = read("status");
        String maps = read("maps");
        expect(valueOf("Tgid", status).equals(id), "it is a thread of process " + valueOf("Tgid", status));
        expect(maps.contains("/libjvm.so") && !maps.contains("/libj9vm"), "it is no HotSpot JVM, so it was sent no signal");
        expect(!valueOf("State", status).matches("[TtZ]"), "it is stopped");
        expect(!Pattern.compile("-XX:(\\+DisableAttachMechanism|-EnableDynamicAgentLoading)")
                .matcher(read("cmdline") + read("environ")).find(), "it was started with attaching turned off");
        expect((Long.parseUnsignedLong(valueOf("SigCgt", status), 16) >> (SIGQUIT - 1) & 1) != 0
                || Files.exists(file("root/tmp/.java_pid" + id)), "it does not catch SIGQUIT yet, so it was sent no signal");
    }

    private String read(String name) throws IOException {
        return new String(Files.readAllBytes(file(name)), StandardCharsets.ISO_8859_1);
    }

    private static String valueOf(String key, String status) {
        Matcher line = Pattern.compile("(?m)^" + key + ":\\s*(\\S+)").matcher(status);
        return line.find() ? line.group(1) : "0";
    }

    private static void expect(boolean isSo, String otherwise) throws IOException {
        if (!isSo) {
            throw new IOException(otherwise);
        }
    }
}
