import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.PendingWriteQueue;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.FixedLengthFrameDecoder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.stream.ChunkedStream;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/** Each public method is a case that looks a little like a fault, and is none. */
public final class Healthy {
    static final class Echo extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            context.writeAndFlush(message);
        }
    }

    static final class Pump extends ChannelInboundHandlerAdapter {
        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            channelWritabilityChanged(context);
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            context.executor().execute(() -> {
                while (context.channel().isWritable()) {
                    context.write(Site.payload(context.channel(), 2_000));
                }
                context.flush();
            });
        }
    }

    private final Site site;

    Healthy(Site site) {
        this.site = site;
    }

    public void requestsAndReplies() throws Exception {
        Site.Link link = site.connect(new Echo()).moving();
        link.peer.setTcpNoDelay(true);
        Site.every(5, () -> {
            for (int requests = 0; requests < 20; requests++) {
                link.peer.getOutputStream().write(new byte[16]);
                new DataInputStream(link.peer.getInputStream()).readFully(new byte[16]);
            }
            return null;
        });
    }

    public void obedientWriterAndSlowReader() throws Exception {
        readSlowly(site.connect(new Pump()));
    }

    public void oneLargeMessageAmongSmallOnes() throws Exception {
        Site.Link link = site.connect();
        link.onLoop(() -> {
            link.channel.write(Site.payload(link.channel, 8_000_000));
            for (int count = 0; count < 30; count++) {
                link.channel.write(Site.payload(link.channel, 20));
            }
            return link.channel.flush();
        });
        readSlowly(link);
    }

    public void chunkedStream() throws Exception {
        Site.Link link = site.connect(new ChunkedWriteHandler());
        link.channel.writeAndFlush(new ChunkedStream(new ByteArrayInputStream(new byte[8_000_000])));
        readSlowly(link);
    }

    public void tlsBeforeItsHandshake() throws Exception {
        SSLEngine engine = SSLContext.getDefault().createSSLEngine();
        engine.setUseClientMode(false);
        SslHandler tls = new SslHandler(engine);
        tls.setHandshakeTimeoutMillis(0);
        Site.Link link = site.connect(tls);
        link.onLoop(() -> link.channel.writeAndFlush(Site.payload(link.channel, 3_000)));
        link.inHandlers = 3_000;
    }

    public void countedQueueOutOfSight() throws Exception {
        Site.Link link = site.connect(new ChannelOutboundHandlerAdapter() {
            final class Session {
                PendingWriteQueue waiting;
            }

            private final Session session = new Session();

            @Override
            public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
                session.waiting = new PendingWriteQueue(context);
                session.waiting.add(message, promise);
            }
        });
        link.onLoop(() -> link.channel.writeAndFlush(Site.payload(link.channel, 700)));
        link.inHandlers = 700;
    }

    public void sharedCacheAndHalfAFrame() throws Exception {
        List<ByteBuf> cache = new ArrayList<>();
        for (int count = 0; count < 50; count++) {
            cache.add(Unpooled.wrappedBuffer(Site.secret(20_000)));
        }
        for (int count = 0; count < 2; count++) {
            site.connect(new FixedLengthFrameDecoder(1_000_000), new ChannelInboundHandlerAdapter() {
                @Override
                public void channelRead(ChannelHandlerContext context, Object message) {
                    context.writeAndFlush(cache.get(0).duplicate().retain());
                }
            }).peer.getOutputStream().write(new byte[600_000]);
        }
    }

    public void deadChannels() throws Exception {
        Site.Link link = site.connect();
        link.onLoop(() -> Faults.flood(link.channel, 100));
        site.close(link);
        Faults.floodWithoutFlush(new EmbeddedChannel(new ChannelInboundHandlerAdapter()), 100);
    }

    private static void readSlowly(Site.Link link) {
        link.moving();
        Site.every(50, () -> link.peer.getInputStream().read(new byte[4_000]));
    }
}
