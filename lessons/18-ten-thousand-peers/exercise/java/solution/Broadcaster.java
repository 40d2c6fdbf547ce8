package lesson18;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

final class Broadcaster {
    private final ChannelGroup group;
    private final ByteBufAllocator allocator;
    private final long budget;
    private long skipped;

    Broadcaster(EventLoop loop, ByteBufAllocator allocator, long budget) {
        this.group = new DefaultChannelGroup(loop);
        this.allocator = allocator;
        this.budget = budget;
    }

    void subscribe(Channel subscriber) {
        group.add(subscriber);
    }

    // A write can close any channel, which the loop may still meet, and a closed channel is unwritable too.
    void publish(byte[] update) {
        ByteBuf bytes = allocator.directBuffer(update.length).writeBytes(update);
        for (Channel subscriber : group) {
            if (subscriber.isWritable()) {
                subscriber.writeAndFlush(bytes.retainedDuplicate());
            } else if (subscriber.isActive()) {
                skipped++;
            }
        }
        bytes.release();
        keepToBudget();
    }

    int subscribers() {
        return group.size();
    }

    long skipped() {
        return skipped;
    }

    // The budget goes to those who need the least of it. Whoever no longer fits is closed.
    private void keepToBudget() {
        List<Channel> all = new ArrayList<>(group);
        all.sort(Comparator.comparingLong(Pending::of));
        long sum = 0;
        for (Channel subscriber : all) {
            sum += Pending.of(subscriber);
            if (sum > budget) {
                subscriber.close();
            }
        }
    }
}
