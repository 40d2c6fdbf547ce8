import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;

/** Gives each case a loop and a listener of its own, and keeps what is to be found on each channel. */
@SuppressWarnings("deprecation")  // Only the old spellings serve every release.
public final class Site {
    static final String SECRET = "SECRET-PAYLOAD-";

    /** One connection, and the truth about it. */
    static final class Link {
        String name;
        Channel channel;
        Socket peer;
        String inDump = "";
        String live = "";
        long inTasks;
        long inHandlers;
        long unflushed;
        long inFiles;
        boolean moves;

        /** The rules that one look finds, and those that samples find too. */
        Link expect(String inOneLook, String onlyInSamples) {
            inDump = inOneLook;
            live = inOneLook + ' ' + onlyInSamples;
            return this;
        }

        /** For where samples show the cause of what one look finds, and give that in its place. */
        Link butLive(String inSamples) {
            live = inSamples;
            return this;
        }

        Link moving() {
            moves = true;
            return this;
        }

        <T> T onLoop(Callable<T> work) throws Exception {
            return channel.eventLoop().submit(work).get();
        }

        /** By Netty's public methods. It asks no loop, since some are blocked and one must not be woken. */
        @Override
        public String toString() {
            ChannelOutboundBuffer buffer = channel.unsafe().outboundBuffer();
            long[] flushed = {inFiles};
            try {
                if (!moves) {
                    buffer.forEachFlushedMessage(message -> {
                        flushed[0] += message instanceof ByteBuf ? ((ByteBuf) message).readableBytes() : 0;
                        return true;
                    });
                }
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
            String figures = String.format("\"pending\":%d,\"writable\":%b,\"low_mark\":%d,\"high_mark\":%d,"
                    + "\"bytes\":{\"tasks\":%d,\"handlers\":%d,\"unflushed\":%d,\"flushed\":%d}", buffer.totalPendingWriteBytes(),
                    channel.isWritable(), channel.config().getWriteBufferLowWaterMark(), channel.config().getWriteBufferHighWaterMark(),
                    inTasks, inHandlers, unflushed, flushed[0]);
            return String.format("{\"name\":\"%s\",\"local\":\"127.0.0.1:%d\",\"remote\":%s,\"dump\":\"%s\",\"live\":\"%s\",\"figures\":{%s}}",
                    name, ((InetSocketAddress) channel.localAddress()).getPort(),
                    peer != null ? "\"127.0.0.1:" + peer.getLocalPort() + '"' : "null", inDump, live, moves ? "" : figures);
        }
    }

    private final boolean usesEpoll;
    private final List<Link> links = new ArrayList<>();
    private final BlockingQueue<Channel> accepted = new LinkedBlockingQueue<>();
    private String name;
    private Link listener;

    Site(boolean usesEpoll) {
        this.usesEpoll = usesEpoll;
    }

    /** Those cases need a jar that Debian lacks. */
    static Object withHttp2(Site site) throws ReflectiveOperationException {
        try {
            return Class.forName("Http2Faults").getDeclaredConstructor(Site.class).newInstance(site);
        } catch (ClassNotFoundException notCompiled) {
            return new Object();
        }
    }

    void beginCase(String caseName) throws Exception {
        name = caseName;
        String epoll = Channel.class.getPackage().getName() + ".epoll.";
        EventLoopGroup loop = usesEpoll ? (EventLoopGroup) Class.forName(epoll + "EpollEventLoopGroup").getConstructor(int.class).newInstance(1)
                : new io.netty.channel.nio.NioEventLoopGroup(1);
        listener = add(new ServerBootstrap().group(loop)
                .channel(usesEpoll ? Class.forName(epoll + "EpollServerSocketChannel").asSubclass(ServerChannel.class) : NioServerSocketChannel.class)
                .childOption(ChannelOption.SO_SNDBUF, 16_384).childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accepted.add(channel);
                    }
                }).bind(InetAddress.getLoopbackAddress(), 0).sync().channel(), null);
        connect();  // Every fault has an innocent neighbour.
    }

    Link listener() {
        return listener;
    }

    Link connect(ChannelHandler... handlers) throws Exception {
        Socket peer = new Socket();
        peer.setReceiveBufferSize(16_384);
        peer.connect(listener.channel.localAddress());
        Link link = add(accepted.take(), peer);
        link.onLoop(() -> link.channel.pipeline().addLast(handlers));
        return link;
    }

    WeakReference<Channel> closeFirst(String caseName) throws InterruptedException {
        Link link = links.stream().filter(each -> each.name.equals(caseName) && !each.live.isEmpty()).findFirst().get();
        return new WeakReference<>(close(link));
    }

    Channel close(Link link) throws InterruptedException {
        links.remove(link);
        return link.channel.close().sync().channel();
    }

    static ByteBuf payload(Channel channel, int size) {
        return channel.alloc().directBuffer(size).writeBytes(secret(size));
    }

    static byte[] secret(int size) {
        byte[] bytes = new byte[size];
        for (int index = 0; index < size; index++) {
            bytes[index] = (byte) SECRET.charAt(index % SECRET.length());
        }
        return bytes;
    }

    /** For a minute at most, so that no test's traffic is unbounded. */
    static void every(long milliseconds, Callable<?> work) {
        Thread thread = new Thread(() -> {
            try {
                for (long end = System.currentTimeMillis() + 60_000; System.currentTimeMillis() < end;) {
                    work.call();
                    Thread.sleep(milliseconds);
                }
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }, "worker");
        thread.setDaemon(true);
        thread.start();
    }

    private Link add(Channel channel, Socket peer) {
        Link link = new Link();
        link.name = name;
        link.channel = channel;
        link.peer = peer;
        links.add(link);
        return link;
    }

    @Override
    public String toString() {
        return links.stream().map(Link::toString).collect(Collectors.joining(",", "[", "]"));
    }
}
