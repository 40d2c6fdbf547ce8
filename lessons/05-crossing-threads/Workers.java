import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import java.util.List;

final class Workers {
    /** Called on a worker's thread, with rows that the worker has encoded itself. */
    static void reply(Channel channel, List<ByteBuf> rows) {
        for (ByteBuf row : rows) {
            channel.write(row).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        }
        channel.flush();
    }
}
