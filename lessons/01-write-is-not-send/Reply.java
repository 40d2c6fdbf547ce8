import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;

final class Reply {
    static ChannelFuture send(Channel channel, ByteBuf header, ByteBuf body) {
        channel.write(header);
        return channel.writeAndFlush(body).addListener(ChannelFutureListener.CLOSE);
    }
}
