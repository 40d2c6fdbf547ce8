package lesson13;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;

final class Batcher extends ChannelOutboundHandlerAdapter {
    private static final int MOST_HELD = 16;

    private int held;
    private boolean taskIsQueued;

    @Override
    public void flush(ChannelHandlerContext ctx) {
        if (++held == MOST_HELD) {
            flushHeld(ctx);
        } else if (!taskIsQueued) {
            taskIsQueued = true;
            ctx.executor().execute(() -> {
                taskIsQueued = false;
                flushHeld(ctx);
            });
        }
    }

    @Override
    public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
        flushHeld(ctx);
        ctx.close(promise);
    }

    private void flushHeld(ChannelHandlerContext ctx) {
        if (held > 0) {
            held = 0;  // First, because a listener may flush again from inside this flush.
            ctx.flush();
        }
    }
}
