import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;

/** Broken: the last flushes of a burst wait for the next burst. */
final class CountingBatcher extends ChannelOutboundHandlerAdapter {
    private int held;

    @Override
    public void flush(ChannelHandlerContext ctx) {
        if (++held == 8) {
            held = 0;
            ctx.flush();
        }
    }
}
