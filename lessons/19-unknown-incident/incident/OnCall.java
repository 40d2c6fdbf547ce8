package lesson19;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/**
 * What the `incident` command runs: the shop, its clients and its monitoring.
 *
 * <pre>OnCall SECONDS PROGRAM CHECK</pre>
 *
 * PROGRAM is how to start highwater, and CHECK is the command that checks the exercise. The exit status is 1 after a symptom.
 */
public final class OnCall {
    private static final long MEMORY_LIMIT = 400_000_000;
    private static final int STATUS_EVERY_SECONDS = 15;

    private OnCall() {}

    public static void main(String[] arguments) {
        boolean isHealthy = false;
        try {
            isHealthy = serve(Integer.parseInt(arguments[0]), arguments[1], arguments[2]);
        } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
            System.out.println("The shop could not run.");
            e.printStackTrace();
        }
        System.out.flush();
        Runtime.getRuntime().halt(isHealthy ? 0 : 1);  // No thread of the shop's or a client's ends by itself.
    }

    private static boolean serve(int seconds, String program, String check) throws IOException, InterruptedException {
        try (ServerSocket imageStore = new ServerSocket()) {
            imageStore.setReceiveBufferSize(Call.RECEIVE_BUFFER);
            imageStore.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            Service service = new Service(imageStore.getLocalSocketAddress());
            introduce(service, imageStore.getLocalPort(), program);
            Pager pager = new Pager();
            new Clients(service, imageStore, pager).start();
            watch(service, pager, seconds, check);
            return !pager.hasSeenASymptom();
        }
    }

    private static void introduce(Service service, int storePort, String program) {
        long process = ProcessHandle.current().pid();
        System.out.printf("%nThe shop is process %d. Its ports on 127.0.0.1, should you want to record only one:%n", process);
        service.addresses.forEach((endpoint, address) -> System.out.printf("  %5d  %s%s%n", address.getPort(), endpoint,
                endpoint == Endpoint.PhotoUpload ? ", which connects to the image store on port " + storePort : ""));
        System.out.printf("""

                Wait for a symptom, and then try these in another terminal:
                  %1$s diagnose %2$d
                  %1$s show %2$d
                  %1$s record %2$d -o shop.hwtrace
                  %1$s diagnose shop.hwtrace
                Ctrl-C stops the shop. Start it again after you have changed the file.

                """, program, process);
    }

    /** It also stops once nobody reads what it prints, which is how it learns that highwater was killed. */
    private static void watch(Service service, Pager pager, int seconds, String check) throws InterruptedException {
        for (int second = 1; second <= seconds && !System.out.checkError(); second++) {
            Thread.sleep(1000);
            long bytes = service.bytesInBuffers();
            pager.watchMemory(bytes);
            if (bytes > MEMORY_LIMIT) {
                pager.say("PAGE: the shop was killed, with " + Pager.megabytes(bytes) + " in buffers");
                return;
            }
            if (second % STATUS_EVERY_SECONDS == 0) {
                pager.tellStatus(bytes);
            }
            if (second == STATUS_EVERY_SECONDS && !pager.hasSeenASymptom()) {
                pager.say("No page and no complaint so far. To finish the lesson: " + check);
            }
        }
        String quiet = seconds < STATUS_EVERY_SECONDS
                ? "It had no symptom, but some take " + STATUS_EVERY_SECONDS + " seconds to show." : "It had no symptom.";
        pager.say("The time is up, and the shop stops. " + (pager.hasSeenASymptom() ? "It is not healthy yet." : quiet));
    }
}
