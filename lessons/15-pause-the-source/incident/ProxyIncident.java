package lesson15;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;
import static lesson15.Proxy.READ_SIZE;

import highwater.trial.Trial;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** A download of 200 KiB through a proxy, for a client that does not read. */
final class ProxyIncident {
    private static final String FILE = Transfer.textAt(0, 200 * READ_SIZE);

    private final Trial trial = new Trial("");
    private final Proxy proxy = downloadForAMinute();

    void broken() throws Exception {
        expect("KiB read", kibReadBy(proxy), 200);
        expect("Pending", proxy.client.pending(), 219_520);
        expectThat(proxy.origin.channel.isWritable(), "The origin's channel is unwritable");

        closeTheOrigin();
        expect("Bytes sent once the origin has closed", proxy.client.socket.sent, 4096);

        expect("An accepted channel's high mark", acceptedHighMark(ProxyMarks::setOnTheListener), 65_536);
    }

    void repaired() throws Exception {
        expect("KiB read", kibReadBy(proxy), 6);
        expect("Pending", proxy.client.pending(), 2240);
        expect("KiB read for another client meanwhile", kibReadBy(downloadForAMinute()), 6);

        for (int round = 0; round < 200 && proxy.origin.socket.unread > 0; round++) {
            proxy.client.peerReads(READ_SIZE);
            trial.settle();
            expectThat(proxy.client.pending() <= 2240, "Pending has grown");
        }
        expectThat(proxy.client.pending() > 0, "Nothing is left for the close to lose");
        closeTheOrigin();
        expectThat(proxy.client.sentText().equals(FILE), "The file did not go whole and in order");
        expectThat(!proxy.client.channel.isOpen(), "The client's channel is still open");

        expect("An accepted channel's high mark", acceptedHighMark(ProxyMarks::setOnEachClient), 2048);
    }

    private Proxy downloadForAMinute() {
        Proxy started = new Proxy(trial);
        started.origin.peerSends(FILE);
        trial.letPass(Duration.ofMinutes(1));
        return started;
    }

    private void closeTheOrigin() {
        proxy.origin.channel.close();
        trial.settle();
        trial.readToTheEnd(proxy.client);
    }

    private static long kibReadBy(Proxy proxy) {
        return (FILE.length() - proxy.origin.socket.unread) / READ_SIZE;
    }

    /** A trial cannot listen, so this accepts one real connection, on loopback. */
    private static int acceptedHighMark(BiConsumer<ServerBootstrap, WriteBufferWaterMark> setMarks) throws Exception {
        CompletableFuture<Integer> highMark = new CompletableFuture<>();
        EventLoopGroup loops = new NioEventLoopGroup(1);
        try (Socket client = new Socket()) {
            ServerBootstrap server = new ServerBootstrap().group(loops).channel(NioServerSocketChannel.class);
            server.childHandler(new ChannelInboundHandlerAdapter() {
                @Override
                public void channelActive(ChannelHandlerContext ctx) {
                    highMark.complete(ctx.channel().config().getWriteBufferHighWaterMark());
                }
            });
            setMarks.accept(server, Trial.SMALL_MARKS);
            client.connect(server.bind(InetAddress.getLoopbackAddress(), 0).sync().channel().localAddress());
            return highMark.get(60, TimeUnit.SECONDS);
        } finally {
            loops.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        }
    }
}
