import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelProgressiveFuture;
import io.netty.channel.ChannelProgressiveFutureListener;
import io.netty.channel.ChannelProgressivePromise;
import java.util.function.LongConsumer;

final class Progress {
    static void send(Channel channel, ByteBuf report, LongConsumer onProgress) {
        ChannelProgressivePromise promise = channel.newProgressivePromise();
        promise.addListener(new ChannelProgressiveFutureListener() {
            @Override
            public void operationProgressed(ChannelProgressiveFuture f, long sent, long total) {
                onProgress.accept(sent);
            }

            @Override
            public void operationComplete(ChannelProgressiveFuture f) {
                if (!f.isSuccess()) {
                    f.channel().close();
                }
            }
        });
        channel.writeAndFlush(report, promise);
    }
}
