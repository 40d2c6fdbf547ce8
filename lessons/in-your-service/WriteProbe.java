import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.util.concurrent.SingleThreadEventExecutor;
import java.util.function.Consumer;

final class WriteProbe {
    record Reading(int tasks, long lagNanos, long pending, int flushed) {}

    /** Any thread may call it. It reports on the event loop, unless the channel's output is closed. */
    static void probe(Channel channel, Consumer<Reading> report) {
        int tasks = ((SingleThreadEventExecutor) channel.eventLoop()).pendingTasks();
        long asked = System.nanoTime();
        channel.eventLoop().execute(() -> {
            ChannelOutboundBuffer buffer = channel.unsafe().outboundBuffer();
            if (buffer != null) {
                long lag = System.nanoTime() - asked;
                report.accept(new Reading(tasks, lag, buffer.totalPendingWriteBytes(), buffer.size()));
            }
        });
    }
}
