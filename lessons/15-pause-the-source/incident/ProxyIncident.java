import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.channels.SelectionKey;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A download of 200 KiB through a proxy, for a client that does not read. */
final class ProxyIncident implements Incident {
    private static final List<String> FILE = IntStream.range(0, 200).mapToObj("%1024d"::formatted).toList();

    @Override
    public void broken(Rig rig) throws Exception {
        Download download = new Download(rig, GreedyRelay::new);
        expect("Reads", download.reads, 200);
        expect("Pending", download.client.pending(), 219_520);
        expectThat(download.origin.channel.isWritable(), "The origin's channel is unwritable");

        download.origin.channel.close();
        rig.run();
        rig.readToTheEnd(download.client);
        expect("Bytes sent once the origin has closed", download.client.socket.sent, 4096);

        expect("An accepted channel's high mark", acceptedHighMark(ProxyMarks::setOnTheListener), 65_536);
    }

    @Override
    public void repaired(Rig rig) throws Exception {
        Download download = new Download(rig, PausingRelay::new);
        expect("Reads", download.reads, 6);
        expect("Pending", download.client.pending(), 2240);
        expect("Reads for another client meanwhile", new Download(rig, PausingRelay::new).reads, 6);

        for (int round = 0; round < FILE.size() && download.reads < FILE.size(); round++) {
            download.client.peerReads(1024);
            download.readWhileAllowed();
            expectThat(download.client.pending() <= 2240, "Pending has grown");
        }
        expectThat(download.client.pending() > 0, "Nothing is left for the close to lose");
        download.origin.channel.close();
        rig.run();
        rig.readToTheEnd(download.client);
        expectThat(download.client.hasSent(String.join("", FILE)), "The file did not go whole and in order");
        expectThat(!download.client.channel.isOpen(), "The client's channel is still open");

        expect("An accepted channel's high mark", acceptedHighMark(ProxyMarks::setOnEachClient), 2048);
    }

    private static final class Download {
        final Connection client;
        final Connection origin;
        int reads;
        private final Rig rig;

        Download(Rig rig, Function<Channel, ChannelHandler> relay) throws Exception {
            this.rig = rig;
            client = rig.connect(4096, Rig.SMALL_MARKS);
            origin = rig.connect(4096, Rig.SMALL_MARKS, relay.apply(client.channel));
            client.channel.pipeline().addLast(relay.apply(origin.channel));
            readWhileAllowed();
        }

        /** The origin always has more, and is read for as long as Netty asks its selector for that. */
        void readWhileAllowed() {
            rig.run();
            SelectionKey key = Reflect.get(origin.channel, "selectionKey");
            while (reads < FILE.size() && (key.interestOps() & SelectionKey.OP_READ) != 0) {
                origin.receive(rig.buffer(FILE.get(reads++)));
                rig.run();
            }
        }
    }

    /** The rig cannot listen, so this accepts one real connection, on loopback. */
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
            setMarks.accept(server, Rig.SMALL_MARKS);
            client.connect(server.bind(InetAddress.getLoopbackAddress(), 0).sync().channel().localAddress());
            return highMark.get(60, TimeUnit.SECONDS);
        } finally {
            loops.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        }
    }
}
