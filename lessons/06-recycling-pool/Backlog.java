import io.netty.channel.Channel;
import io.netty.util.concurrent.SingleThreadEventExecutor;

final class Backlog {
    /** How many tasks wait for this channel's loop, those of its other channels included. */
    static int queuedTasks(Channel channel) {
        return ((SingleThreadEventExecutor) channel.eventLoop()).pendingTasks();
    }
}
