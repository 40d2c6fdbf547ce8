import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2FrameStream;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import java.io.OutputStream;

/** As Faults, for the releases that have HTTP/2. */
public final class Http2Faults {
    private static final int FIRST_WINDOW = 65_535;

    private final Site site;

    Http2Faults(Site site) {
        this.site = site;
    }

    /** The peer reads its socket, and never opens its window. */
    public void overrunsAnHttp2Window() throws Exception {
        Site.Link link = site.connect(Http2FrameCodecBuilder.forServer().build(), new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object frame) {
                if (frame instanceof Http2HeadersFrame) {
                    Http2FrameStream stream = ((Http2HeadersFrame) frame).stream();
                    context.write(new DefaultHttp2HeadersFrame(new DefaultHttp2Headers().status("200")).stream(stream));
                    for (int count = 0; count < 100; count++) {
                        context.writeAndFlush(new DefaultHttp2DataFrame(Site.payload(context.channel(), Faults.SIZE)).stream(stream));
                    }
                }
            }
        }).expect("hidden-queue", "");
        OutputStream out = link.peer.getOutputStream();
        out.write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes("US-ASCII"));
        out.write(new byte[] {0, 0, 0, 4, 0, 0, 0, 0, 0});  // Empty settings.
        out.write(new byte[] {0, 0, 3, 1, 5, 0, 0, 0, 1, (byte) 0x82, (byte) 0x86, (byte) 0x84});  // GET / on stream 1.
        Site.every(10, () -> link.peer.getInputStream().read(new byte[65_536]));
        link.inHandlers = 100 * Faults.SIZE - FIRST_WINDOW;
    }
}
