package lesson13;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.anyMarks;
import static highwater.trial.Trial.Length.TOO_LONG_TO_WATCH;

import highwater.trial.Test;
import highwater.trial.Trial;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import java.util.List;
import lesson13.Client.From;

final class BatcherTest {
    private static final String WAY_ON = "queue one task only when you hold a flush back. Pass that flush on with ctx.flush(), "
            + "since channel.flush() comes back through your handler";

    @Test
    void aLoneTickGoesAtOnceEveryTime() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial);
        for (int round = 0; round < 3; round++) {
            client.publish(1);
            client.expectAllSent();
        }
        trial.letMonthsPass("the market is closed");
        client.publish(1);
        client.expectAllSent();
    }

    @Test
    void ticksWrittenOnTheLoopShareACall() {
        Client client = new Client(new Trial(WAY_ON));
        client.publish(5, From.LOOP);
        client.expectBurstSentInFewCalls();
    }

    @Test
    void aBusyLoopHoldsNoTickForLong() {
        Client client = new Client(new Trial(WAY_ON));
        client.publish(anyBetween(90, 110));
        client.workThroughTheBurst();
        client.expectBurstSentInFewCalls();
    }

    @Test
    void aLoneTickIsNotPutOffAgainAndAgain() {
        Client client = new Client(new Trial(WAY_ON));
        client.publish(1);
        client.workThroughTheBurst();
        client.expectAllSent();
    }

    @Test
    void aTickSentFromAListenerIsNotLeftBehind() {
        new Client(new Trial(WAY_ON)).sendFromAListenerAfter(1);
    }

    @Test
    void aListenerMayFollowABurstOfAnyLength() {
        Client client = new Client(new Trial(WAY_ON, TOO_LONG_TO_WATCH));
        for (int count = 1; count <= 21; count++) {
            client.sendFromAListenerAfter(count);
        }
    }

    @Test
    void theLastTickBeforeACloseIsSent() {
        new Client(new Trial(WAY_ON)).closeAfter(1, From.LOOP);
    }

    @Test
    void aCloseMayFollowABurstOfAnyLength() {
        Trial trial = new Trial(WAY_ON, TOO_LONG_TO_WATCH);
        for (int count = 0; count <= 22; count++) {
            new Client(trial).closeAfter(count, From.FEED);
        }
    }

    @Test
    void repliesToOneReadShareACall() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial);
        client.connection.channel.pipeline().addLast("responder", new SimpleChannelInboundHandler<Object>() {
            @Override
            protected void channelRead0(ChannelHandlerContext ctx, Object request) {
                client.writeAndFlush(anyBetween(17, 24));
            }
        });
        trial.step("the client asks for prices, and a handler writes and flushes each");
        client.connection.peerSends("prices?");
        client.expectBurstSentInFewCalls();
        client.publish(anyBetween(2, 7));
        client.expectBurstSentInFewCalls();
    }

    @Test
    void oneFlushMayStandForManyTicks() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial);
        trial.step("the loop writes some ticks, and flushes once");
        for (int left = anyBetween(25, 31); left > 0; left--) {
            client.writeTick();
        }
        trial.settle();
        client.connection.channel.flush();
        client.expectBurstSentInFewCalls();
    }

    @Test
    void aSlowClientGetsEveryTick() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial, anyBetween(100, 300), anyMarks(300, 900));
        client.likelyCause = "Pass it on even while the channel is unwritable, since only flushed ticks can drain.";
        for (int burst = 0; burst < 3; burst++) {
            client.publish(anyBetween(17, 23));
            trial.settle();
        }
        trial.letMonthsPass("the client reads nothing");
        trial.step("the client reads until no more comes");
        trial.readToTheEnd(client.connection);
        client.expectAllSent();
    }

    @Test
    void anUnwritableChannelHasTheSameBudget() {
        Trial trial = new Trial(WAY_ON);
        Client client = new Client(trial);
        trial.step("a rate limiter holds the channel unwritable");
        client.connection.channel.unsafe().outboundBuffer().setUserDefinedWritability(1, false);
        trial.settle();
        client.publish(anyBetween(17, 24));
        client.expectBurstSentInFewCalls();
    }

    @Test
    void eachClientHasABatcherOfItsOwn() {
        Trial trial = new Trial(WAY_ON);
        List<Client> clients = List.of(new Client(trial), new Client(trial), new Client(trial));
        clients.forEach(client -> client.likelyCause = "Each channel has a Batcher of its own: is one of your fields static?");
        for (int count : List.of(1, Client.LEAST_BATCH)) {
            trial.step("the feed sends a burst of " + count + " to three clients, by turns");
            clients.forEach(Client::beginBurst);
            trial.onThread("feed", () -> {
                for (int tick = 0; tick < count; tick++) {
                    clients.forEach(client -> client.writeAndFlush(1));
                }
            });
            clients.forEach(Client::expectBurstSentInFewCalls);
        }
    }

    @Test
    void everyBurstHasItsOwnBudget() {
        Client client = new Client(new Trial(WAY_ON, TOO_LONG_TO_WATCH));
        for (int count = 1; count <= 33; count++) {
            client.publish(count, count % 2 == 0 ? From.FEED : From.LOOP);
            client.expectBurstSentInFewCalls();
            client.publish(Client.LEAST_BATCH);
            client.expectBurstSentInFewCalls();
        }
    }

    @Test
    void aBurstMayHaveThousandsOfTicks() {
        Trial trial = new Trial(WAY_ON, TOO_LONG_TO_WATCH);
        Client client = new Client(trial);
        client.publish(anyBetween(1, 7));
        client.expectAllSent();
        trial.letMonthsPass("the market is closed");
        client.publish(anyBetween(4200, 4400));
        client.workThroughTheBurst();
        client.expectBurstSentInFewCalls();
        client.publish(1);
        client.expectAllSent();
    }

    @Test
    void aLoneTickGoesAtOnceAfterAThousandOthers() {
        Trial trial = new Trial(WAY_ON, TOO_LONG_TO_WATCH);
        Client client = new Client(trial);
        trial.step("the loop sends ticks, with a pause after each");
        for (int left = anyBetween(1100, 1200); left > 0 && client.connection.pending() == 0; left--) {
            client.writeAndFlush(1);
            trial.settle();
        }
        client.expectAllSent();
    }

    @Test
    void aBurstGoesWholeInAFewCalls() {
        Client client = new Client(new Trial(WAY_ON), 8192, WriteBufferWaterMark.DEFAULT);
        client.publish(20);
        client.expectBurstSentInFewCalls();
    }
}
