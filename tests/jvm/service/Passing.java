import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** Cases whose findings are not those of one lasting channel, and which are planted only by name. */
public final class Passing {
    private final Site site;

    Passing(Site site) {
        this.site = site;
    }

    public void misbehavesNowAndThen() {
        Site.every(200, () -> {
            Site.Link link = site.connect(new ChannelInboundHandlerAdapter() {
                @Override
                public void channelWritabilityChanged(ChannelHandlerContext context) {
                    context.write(Site.payload(context.channel(), 10));
                }
            });
            Channel channel = link.channel;
            link.onLoop(() -> {
                Thread other = new Thread(() -> channel.writeAndFlush(Site.payload(channel, 10)));
                other.start();
                other.join();
                return channel.writeAndFlush(Site.payload(channel, 10));
            });
            link.onLoop(() -> Faults.flood(channel, 20));
            site.close(link);
            link.peer.close();
            return null;
        });
    }

    public void readsABlockingSocket() throws Exception {
        Site.Link link = site.connect();
        link.channel.eventLoop().submit(() -> link.peer.getInputStream().read());
    }

    /** Each burst has more events than the agent has room for. */
    public void writesInBursts() throws Exception {
        Site.Link link = site.connect().moving();
        Site.every(400, () -> link.onLoop(() -> {
            for (int count = 0; count < 30_000; count++) {
                link.channel.write(Site.payload(link.channel, 1));
            }
            return link.channel.flush();
        }));
        Site.every(1, () -> link.peer.getInputStream().read(new byte[65_536]));
    }
}
