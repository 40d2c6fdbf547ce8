import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Another thread writes and flushes twenty ticks of 40 bytes, and then the market is quiet. */
final class FeedIncident implements Incident {
    private static final List<String> TICKS = IntStream.range(0, 20).mapToObj("%40d"::formatted).toList();

    @Override
    public void broken(Rig rig) throws Exception {
        expect("Calls with no handler", burst(rig).systemCalls, 20);
        expect("Calls with the stock handler", burst(rig, new FlushConsolidationHandler()).systemCalls, 20);
        expect("Calls for the replies to one read", answerOneRead(rig).systemCalls, 1);

        Connection client = burst(rig, new CountingBatcher());
        rig.skip(Duration.ofHours(1));
        expect("Calls with the counting batcher", client.systemCalls, 2);
        expectThat(client.hasSent(String.join("", TICKS.subList(0, 16))), "It did not stop after 16 ticks");
        expect("Pending", client.pending(), 544);
    }

    @Override
    public void repaired(Rig rig) throws Exception {
        Connection client = burst(rig, new FeedInitializer());
        expect("Calls", client.systemCalls, 2);
        expectThat(client.hasSent(String.join("", TICKS)), "The ticks did not go once each and in order");

        client.channel.writeAndFlush(rig.buffer("bye"));
        client.channel.close();
        expectThat(client.hasSent(String.join("", TICKS) + "bye"), "The close overtook a flush");
    }

    private static Connection burst(Rig rig, ChannelHandler... handlers) throws Exception {
        Connection client = rig.connect(2048, WriteBufferWaterMark.DEFAULT, handlers);
        rig.onAnotherThread(() -> TICKS.forEach(tick -> client.channel.writeAndFlush(rig.buffer(tick))));
        rig.run();
        return client;
    }

    private static Connection answerOneRead(Rig rig) throws Exception {
        ChannelHandler quoter = new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext ctx, Object request) {
                ctx.writeAndFlush(rig.buffer((String) request));
            }
        };
        Connection client = rig.connect(2048, WriteBufferWaterMark.DEFAULT, new FlushConsolidationHandler(), quoter);
        client.receive(TICKS.toArray());
        return client;
    }
}
