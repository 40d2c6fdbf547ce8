package lesson10;

import static highwater.trial.Expect.expectThat;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** The handler below the pump, through which a test sees each write and does its own part. */
final class Witness extends ChannelDuplexHandler {
    Runnable afterNextWrite = () -> {};
    boolean flushesWhenUnwritable;
    private final Consumer<String> beforeWrite;

    Witness(Consumer<String> beforeWrite) {
        this.beforeWrite = beforeWrite;
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        expectThat(message instanceof ByteBuf, () -> "A message of type " + message.getClass().getSimpleName() + " was written.\n"
                + "This pipeline has no encoder, so Netty would fail the write's promise and tell nobody else. Write a ByteBuf.");
        ByteBuf buffer = (ByteBuf) message;
        expectThat(buffer.refCnt() > 0, "A buffer was written after its release.\nNetty releases what you write, so do not.");
        beforeWrite.accept(buffer.toString(StandardCharsets.ISO_8859_1));
        ctx.write(buffer, promise);
        Runnable call = afterNextWrite;
        afterNextWrite = () -> {};
        call.run();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext ctx) {
        if (flushesWhenUnwritable && !ctx.channel().isWritable()) {
            ctx.flush();
        }
        ctx.fireChannelWritabilityChanged();
    }
}
