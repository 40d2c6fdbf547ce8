package lesson18;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.util.ArrayList;
import java.util.List;

/** The one handler of a subscriber's channel, which sees what the broadcaster does to it. */
final class Subscriber extends ChannelOutboundHandlerAdapter {
    enum Pace { SILENT, QUICK }

    final String name;
    /** The updates that were published while it was writable. */
    final List<String> due = new ArrayList<>();
    Pace pace;
    Connection connection;
    Runnable onWrite = () -> {};
    /** Set when the broadcaster closes it. */
    long pendingWhenClosed;
    boolean isClosedByBroadcaster;
    private long written;
    private boolean gotBufferPartlyRead;
    private boolean leaves;

    Subscriber(String name, Pace pace) {
        this.name = name;
        this.pace = pace;
    }

    @Override
    public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
        if (message instanceof ByteBuf buffer) {
            written += buffer.readableBytes();
            gotBufferPartlyRead |= buffer.readerIndex() > 0;
        }
        onWrite.run();
        ctx.write(message, promise);
    }

    @Override
    public void close(ChannelHandlerContext ctx, ChannelPromise promise) {
        if (!leaves && isOpen()) {
            isClosedByBroadcaster = true;
            pendingWhenClosed = connection.pending();
        }
        ctx.close(promise);
    }

    void leave() {
        leaves = true;
        connection.channel.close();
    }

    boolean isOpen() {
        return connection.channel.isOpen();
    }

    /** The updates that the kernel has not taken in full. */
    List<String> awaited() {
        int sent = 0;
        for (long left = connection.socket.sent; sent < due.size() && left >= due.get(sent).length(); sent++) {
            left -= due.get(sent).length();
        }
        return due.subList(sent, due.size());
    }

    void expectDelivery() {
        long dueBytes = due.stream().mapToLong(String::length).sum();
        expect("Bytes written to " + name, written, dueBytes, written < dueBytes ? whyTooFew()
                : "A subscriber gets each update once at most, and never one that was published while it was unwritable.");
        expectThat(!connection.hasUnflushed(), "An update for " + name + " is written but not flushed.\nIt must be sent at once.");
        String received = connection.sentText();
        int start = 0;
        for (String update : due) {
            int length = Math.min(update.length(), received.length() - start);
            expectThat(received.regionMatches(start, update, 0, length), "The bytes that " + name + " got are not those of its "
                    + "updates.\nLeave a buffer unchanged once you have written it: a subscriber may still wait for it.");
            start += length;
        }
    }

    private String whyTooFew() {
        return gotBufferPartlyRead
                ? "The buffer's reader index had moved, as it does when another socket takes a part of it. Each subscriber "
                        + "needs a reader index of its own: retain() gives none, and retainedDuplicate() does."
                : "A subscriber that is writable when an update is published gets all of it, at once, whatever the other "
                        + "subscribers do.";
    }
}
