package lesson14;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToByteEncoder;
import java.nio.charset.StandardCharsets;

final class PartEncoder extends MessageToByteEncoder<Part> {
    @Override
    protected void encode(ChannelHandlerContext ctx, Part part, ByteBuf out) {
        if (part.isBad()) {
            throw new IllegalArgumentException("a field is null");
        }
        out.writeCharSequence(part.text, StandardCharsets.ISO_8859_1);
    }
}
