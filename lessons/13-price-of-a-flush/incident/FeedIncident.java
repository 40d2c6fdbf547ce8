package lesson13;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Another thread writes and flushes twenty ticks of 40 bytes, and then the market is quiet. */
final class FeedIncident {
    private static final List<String> TICKS = IntStream.range(0, 20).mapToObj(Client::textOf).toList();

    private final Trial trial = new Trial("");

    void broken() {
        expect("Calls with no handler", burst().sendCalls, 20);
        expect("Calls with the stock handler", burst(new FlushConsolidationHandler()).sendCalls, 20);
        expect("Calls for the replies to one read", answerOneRead().sendCalls, 1);

        Connection client = burst(new Batcher());
        trial.letPass(Duration.ofHours(1));
        expect("Calls with the counting batcher", client.sendCalls, 2);
        expectThat(client.sentText().equals(String.join("", TICKS.subList(0, 16))), "It did not stop after 16 ticks");
        expect("Pending", client.pending(), 544);
    }

    void repaired() {
        for (ChannelHandler repair : List.of(new Batcher(), new FeedInitializer())) {
            Connection client = burst(repair);
            expect("Calls", client.sendCalls, 2);
            expectThat(client.sentText().equals(String.join("", TICKS)), "The ticks did not go once each and in order");

            client.channel.writeAndFlush(trial.memory.bufferOf("bye"));
            client.channel.close();
            expectThat(client.sentText().equals(String.join("", TICKS) + "bye"), "The close overtook a flush");
        }
    }

    private Connection burst(ChannelHandler... handlers) {
        Connection client = trial.connect(2048, WriteBufferWaterMark.DEFAULT, handlers);
        trial.onThread("feed", () -> TICKS.forEach(tick -> client.channel.writeAndFlush(trial.memory.bufferOf(tick))));
        trial.settle();
        return client;
    }

    private Connection answerOneRead() {
        ChannelHandler quoter = new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext ctx, Object request) {
                ctx.writeAndFlush(trial.memory.bufferOf((String) request));
            }
        };
        Connection client = trial.connect(2048, WriteBufferWaterMark.DEFAULT, new FlushConsolidationHandler(), quoter);
        client.receive(TICKS.toArray());
        return client;
    }
}
