import com.sun.management.HotSpotDiagnosticMXBean;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;

/** Hoarder FILE RECORDS ENTRIES TASKS: dumps a heap with one channel that has so many of each: the records in its handler. */
public final class Hoarder {
    private static final class Customers extends ChannelInboundHandlerAdapter {
        private final Map<String, long[]> cache = new HashMap<>();
    }

    private Hoarder() {}

    public static void main(String[] arguments) throws Exception {
        try (ServerSocket deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Customers handler = new Customers();
            Channel channel = new Bootstrap().group(new NioEventLoopGroup(1)).channel(NioSocketChannel.class)
                    .handler(handler).connect(deaf.getLocalSocketAddress()).sync().channel();
            for (int count = Integer.parseInt(arguments[1]); count > 0; count--) {
                handler.cache.put("customer-" + count, new long[4]);
            }
            channel.eventLoop().submit(() -> write(channel, arguments[2])).sync();
            channel.eventLoop().execute(new Semaphore(0)::acquireUninterruptibly);
            write(channel, arguments[3]);
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(arguments[0], true);
        }
        System.exit(0);
    }

    private static void write(Channel channel, String messages) {
        for (int count = Integer.parseInt(messages); count > 0; count--) {
            channel.writeAndFlush(channel.alloc().directBuffer(64).writeZero(64));
        }
    }
}
