package lesson17;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;

/**
 * Logs in to the broker, and holds every other write back until the broker has accepted the login.
 * It keeps the broker's answer to itself, closes the channel on a refusal, and passes on whatever
 * the broker sends later. All of it runs on the event loop.
 *
 * <ol>
 *   <li>Until the login is accepted no write passes, and each held write counts towards pending.
 *   <li>Then the held writes go on, once each and in order, ahead of any write that is made later.
 *   <li>No write that was flushed is left waiting for another flush.
 *   <li>If the connection closes first, or the gate is removed, each held write fails and is refunded.
 * </ol>
 *
 * A write may come before {@code channelActive}. Every buffer must be released exactly once in the end.
 *
 * <p>You have all of Netty's API, and so {@code io.netty.channel.PendingWriteQueue}, whose constructor
 * takes the handler's context. The tests make the gate with {@code new LoginGate()}.
 */
final class LoginGate extends ChannelDuplexHandler {
    private record HeldWrite(Object message, ChannelPromise promise) {}

    private final List<HeldWrite> held = new ArrayList<>();
    private boolean isOpen;

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
        ctx.writeAndFlush(Login.request(ctx));
        ctx.fireChannelActive();
    }

    // TODO: this is the gate that ran out of memory.
    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        if (isOpen) {
            ctx.write(message, promise);
        } else {
            held.add(new HeldWrite(message, promise));
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
        if (isOpen) {
            ctx.fireChannelRead(message);
            return;
        }
        boolean isWelcome = Login.isWelcome(message);
        ReferenceCountUtil.release(message);
        if (isWelcome) {
            open(ctx);
        } else {
            ctx.close();
        }
    }

    private void open(ChannelHandlerContext ctx) {
        isOpen = true;
        for (HeldWrite write : held) {
            ctx.write(write.message(), write.promise());
        }
        held.clear();
        ctx.flush();
    }
}
