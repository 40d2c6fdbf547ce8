package lesson11;

import static highwater.trial.Expect.expectThat;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.nio.charset.StandardCharsets;
import java.util.function.Predicate;

/**
 * The handler below the encoder. It sees each write, and may refuse it as a check of its own would: by turns with an
 * exception, and by cancelling it.
 */
final class Auditor extends ChannelOutboundHandlerAdapter {
    private final Predicate<String> accepts;
    private int refused;

    Auditor(Predicate<String> accepts) {
        this.accepts = accepts;
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        expectThat(message instanceof ByteBuf, () -> "A message of type " + message.getClass().getSimpleName() + " was written.\n"
                + "The encoder knows only an Invoice, and the socket takes only a ByteBuf.");
        ByteBuf buffer = (ByteBuf) message;
        expectThat(buffer.refCnt() > 0, "A buffer was written after its release.\nNetty releases what you write, so do not.");
        if (accepts.test(buffer.toString(StandardCharsets.ISO_8859_1))) {
            ctx.write(buffer, promise);
            return;
        }
        buffer.release();
        if (++refused % 2 == 1 || !promise.cancel(false)) {
            promise.tryFailure(new IllegalArgumentException("this invoice cannot be sent"));
        }
    }
}
