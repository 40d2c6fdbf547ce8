import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToByteEncoder;

final class Frames {
    static final class Response {
        byte[] json = new byte[0];
    }

    static final class ResponseEncoder extends MessageToByteEncoder<Response> {
        @Override
        protected ByteBuf allocateBuffer(ChannelHandlerContext ctx, Response response,
                boolean preferDirect) {
            return ctx.alloc().ioBuffer(8 + response.json.length);
        }

        @Override
        protected void encode(ChannelHandlerContext ctx, Response response, ByteBuf out) {
            out.writeShort(0x4857).writeByte(1).writeByte(2);
            out.writeInt(response.json.length).writeBytes(response.json);
        }
    }

    static void reply(ChannelHandlerContext ctx, Response response) {
        ctx.writeAndFlush(response).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
    }
}
