import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;

/**
 * For the benchmark of the agent. For each number on its input, it writes so many messages of 64 bytes on loopback, and
 * prints the loop's processor time for one of them, and the longest that the loop was held up, both in nanoseconds.
 */
public final class Streamer {
    private static final int BATCH = 64;
    private static final byte[] PAYLOAD = new byte[64];

    private final Channel channel;
    private final CompletableFuture<String> result = new CompletableFuture<>();
    private final long messages;
    private long written;
    private long began;
    private long lastBatch;
    private long longestGap;

    private Streamer(Channel channel, long messages) {
        this.channel = channel;
        this.messages = messages;
    }

    public static void main(String[] arguments) throws Exception {
        try (ServerSocket sink = new ServerSocket(0, 2, InetAddress.getLoopbackAddress()); Scanner input = new Scanner(System.in)) {
            Bootstrap bootstrap = new Bootstrap().group(new NioEventLoopGroup(1)).channel(NioSocketChannel.class);
            Channel channel = bootstrap.clone().handler(new ChannelInboundHandlerAdapter()).connect(sink.getLocalSocketAddress()).sync().channel();
            InputStream peer = sink.accept().getInputStream();
            new Thread(() -> discard(peer)).start();
            // A real service always has some channel that is backed up, which the recorder then samples.
            Channel stalled = bootstrap.handler(new ChannelInboundHandlerAdapter()).connect(sink.getLocalSocketAddress()).sync().channel();
            stalled.writeAndFlush(stalled.alloc().directBuffer().writeZero(12 << 20));
            System.out.println(((InetSocketAddress) channel.localAddress()).getPort());
            while (input.hasNextLong()) {
                Streamer streamer = new Streamer(channel, input.nextLong());
                channel.eventLoop().execute(streamer::writeBatch);
                System.out.println(streamer.result.get());
            }
        }
        System.exit(0);
    }

    private void writeBatch() {
        long now = System.nanoTime();
        longestGap = written > 0 ? Math.max(longestGap, now - lastBatch) : 0;
        lastBatch = now;
        if (written == 0 || written >= messages) {
            long used = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            if (written > 0) {
                result.complete((used - began) / (double) written + " " + longestGap);
                return;
            }
            began = used;
        }
        for (int count = 1; count < BATCH; count++) {
            channel.write(channel.alloc().directBuffer(PAYLOAD.length).writeBytes(PAYLOAD));
        }
        written += BATCH;
        channel.writeAndFlush(channel.alloc().directBuffer(PAYLOAD.length).writeBytes(PAYLOAD))
                .addListener(sent -> channel.eventLoop().execute(this::writeBatch));
    }

    private static void discard(InputStream peer) {
        try {
            for (byte[] room = new byte[1 << 20]; peer.read(room) > 0;) {
                Thread.sleep(1);  // A reader that is woken for each write would cost the writer more than Netty does.
            }
        } catch (IOException | InterruptedException closed) {
            return;
        }
    }
}
