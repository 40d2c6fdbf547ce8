package lesson17;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import java.nio.charset.StandardCharsets;

/** The two messages of a login. */
final class Login {
    static final String REQUEST = "LOGIN shipper\n";
    static final String WELCOME = "WELCOME\n";

    private Login() {}

    /** The first thing that the broker must get. The buffer is yours, to write or to release. */
    static ByteBuf request(ChannelHandlerContext ctx) {
        return ctx.alloc().buffer(REQUEST.length()).writeBytes(REQUEST.getBytes(StandardCharsets.US_ASCII));
    }

    /** Looks at the broker's answer, which in this lesson always arrives whole. It does not release it. */
    static boolean isWelcome(Object answer) {
        return answer instanceof ByteBuf buffer && buffer.toString(StandardCharsets.US_ASCII).equals(WELCOME);
    }
}
