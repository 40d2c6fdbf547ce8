package highwater.agent.look;

import highwater.agent.trace.Teller;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/**
 * The levels of the kernel's send buffers. Netty hears of room only when a third of a buffer is free, so without
 * these a slow peer could not be told from one that has stopped.
 */
public final class SendQueues {
    private static final long LONGEST_READ_NS = 200_000_000;
    private static final String ESTABLISHED = "01";

    private Map<String, Long> levels;

    /** Teller.UNKNOWN if Linux does not say. Its tables are read only once somebody asks. */
    public long of(Object channel) {
        if (levels == null) {
            levels = new HashMap<>();
            read("/proc/self/net/tcp");
            read("/proc/self/net/tcp6");
        }
        return levels.getOrDefault(Channels.local(channel) + ' ' + Channels.remote(channel), Teller.UNKNOWN);
    }

    private void read(String file) {
        long began = System.nanoTime();
        try (BufferedReader lines = new BufferedReader(new FileReader(file))) {
            for (String line; (line = lines.readLine()) != null && System.nanoTime() - began < LONGEST_READ_NS;) {
                String[] columns = line.trim().split(" ");
                if (columns[3].equals(ESTABLISHED) && !columns[4].startsWith("00000000")) {
                    levels.put(address(columns[1]) + ' ' + address(columns[2]), Long.parseLong(columns[4].split(":")[0], 16));
                }
            }
        } catch (IOException noSuchTable) {
            return;
        }
    }

    /** Each four bytes of the host are a number in the machine's own byte order. */
    private static String address(String column) throws IOException {
        String[] parts = column.split(":");
        ByteBuffer host = ByteBuffer.allocate(parts[0].length() / 2).order(ByteOrder.nativeOrder());
        for (int index = 0; index < parts[0].length(); index += 8) {
            host.putInt(Integer.parseUnsignedInt(parts[0].substring(index, index + 8), 16));
        }
        return Channels.inWords(InetAddress.getByAddress(host.array()), Integer.parseInt(parts[1], 16));
    }
}
