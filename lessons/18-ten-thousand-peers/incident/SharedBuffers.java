package lesson18;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.BiConsumer;

/** What the chapter says of real Netty's pooled buffers, and the port cannot show. */
final class SharedBuffers {
    private SharedBuffers() {}

    static void expectOnlyDuplicatesToWork() {
        expect("The second subscriber's bytes, without retain", sentToTheSecond(BroadcastLoops::writeItself, 4096), 0);
        expect("The same with retain, while the first has room", sentToTheSecond(BroadcastLoops::writeRetained, 4096), 1000);
        expect("The same when the first takes 96", sentToTheSecond(BroadcastLoops::writeRetained, 96), 904);
        expect("The same with duplicates", sentToTheSecond(BroadcastLoops::writeDuplicates, 96), 1000);
    }

    static void expectHeapCosts() {
        expectAbout("Heap for a write that waits", heapForEachUpdate(1000, 0, 60) / 1000, 270);
        expectAbout("Heap that one silent subscriber keeps for an update", heapForEachUpdate(1, 9999, 8), 870_000);
    }

    private static long sentToTheSecond(BiConsumer<ByteBuf, List<Channel>> loop, int roomOfTheFirst) {
        Trial trial = new Trial("");
        Connection first = trial.connect(roomOfTheFirst, Trial.SMALL_MARKS);
        Connection second = trial.connect(4096, Trial.SMALL_MARKS);
        loop.accept(update(), List.of(first.channel, second.channel));
        return second.socket.sent;
    }

    private static long heapForEachUpdate(int silent, int quick, int updates) {
        Trial trial = new Trial("");
        ChannelGroup group = new DefaultChannelGroup(trial.loop());
        while (group.size() < silent + quick) {
            Connection connection = trial.connect(group.size() < silent ? 1 : 1 << 20, WriteBufferWaterMark.DEFAULT);
            connection.socket.onTaken = connection.socket.wire::update;
            group.add(connection.channel);
        }
        group.writeAndFlush(update());  // Whatever is made only once is made now.
        long before = usedHeap();
        for (int sent = 0; sent < updates; sent++) {
            group.writeAndFlush(update());
        }
        long growth = usedHeap() - before;
        group.close();
        trial.settle();
        return growth / updates;
    }

    private static ByteBuf update() {
        return PooledByteBufAllocator.DEFAULT.directBuffer(1000).writeZero(1000);
    }

    private static long usedHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static void expectAbout(String what, long measured, long stated) {
        expectThat(Math.abs(measured - stated) <= stated / 10, what + ": wanted about " + stated + ", but got " + measured);
    }
}
