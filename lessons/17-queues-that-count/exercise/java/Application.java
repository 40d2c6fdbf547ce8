package lesson17;

import static highwater.trial.Expect.expectThat;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.nio.charset.StandardCharsets;

/** Stands behind the gate, where the rest of the program would. */
final class Application extends SimpleChannelInboundHandler<ByteBuf> {
    String received = "";
    /** It runs once. */
    Runnable whenUnwritable = () -> {};
    Runnable whenInactive = () -> {};

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, ByteBuf message) {
        expectThat(message.refCnt() > 0, "The gate passed on a message that it had released.\n"
                + "The next handler releases what it gets from fireChannelRead(). Release only what you keep to yourself.");
        received += message.toString(StandardCharsets.ISO_8859_1);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        if (!ctx.channel().isWritable()) {
            Runnable work = whenUnwritable;
            whenUnwritable = () -> {};
            work.run();
        }
        ctx.fireChannelWritabilityChanged();
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
        whenInactive.run();
    }
}
