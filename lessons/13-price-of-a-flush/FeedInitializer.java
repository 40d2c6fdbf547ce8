package lesson13;

import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.flush.FlushConsolidationHandler;

/** Repaired: flushes are merged outside reads too, and at most 16 into one. */
final class FeedInitializer extends ChannelInitializer<Channel> {
    @Override
    protected void initChannel(Channel channel) {
        boolean alsoOutsideReads = true;
        channel.pipeline().addFirst(new FlushConsolidationHandler(16, alsoOutsideReads));
    }
}
