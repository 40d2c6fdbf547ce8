package lesson15;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.shown;

import highwater.trial.Connection;
import highwater.trial.Trial;

/** What one peer sends to the other. Rules 1 and 2 are checked whenever all is quiet. */
final class Transfer {
    private static final int LINE_SIZE = 64;

    long mostBytesInMemory = Long.MAX_VALUE;
    private final Trial trial;
    private final String sender;
    private final String reader;
    private final Connection from;
    private final Connection to;
    private final long limit;
    private final StringBuilder file = new StringBuilder();
    private boolean isCutShort;

    Transfer(Trial trial, Proxy.Peer sender, Proxy.Peer reader) {
        this.trial = trial;
        this.sender = sender.name();
        this.reader = reader.name();
        from = sender.connection();
        to = reader.connection();
        limit = reader.side().marks().high() + 2L * sender.side().readSize();
    }

    /** Bytes of a file in which no two lines are alike. */
    static String textAt(int offset, int size) {
        StringBuilder text = new StringBuilder();
        while (text.length() < size) {
            String start = Integer.toString(offset + text.length());
            text.append(start).append(".".repeat(LINE_SIZE - start.length()));
        }
        return text.substring(0, size);
    }

    void send(int bytes) {
        trial.step(sender + " sends " + shown(bytes) + (bytes == 1 ? " byte" : " bytes"));
        String more = textAt(file.length(), bytes);
        file.append(more);
        from.peerSends(more);
        settle();
    }

    void readToTheEnd(long atATime) {
        trial.step(reader + " reads until no more comes");
        while (to.socket.held > 0) {
            to.peerReads(atATime);
            settle();
        }
        expectThat(file.toString().startsWith(to.sentText()) && unsent() == 0, "The bytes were not sent once each and in order.");
    }

    void readToTheEnd() {
        readToTheEnd(Long.MAX_VALUE);
    }

    void settle() {
        trial.settle();
        expectThat(unsent() <= limit, () ->
                shown(unsent()) + " bytes are read and not sent, and the limit is " + shown(limit) + ".\n" + whereTheyAre());
        long due = file.length() - (isCutShort ? from.socket.unread : 0);
        long sent = to.socket.sent;
        if (sent < due && (to.socket.held < to.socket.capacity || !to.channel.isOpen())) {
            expect("Bytes that the kernel has taken for " + reader, sent, due, whyStuck());
        }
        expectThat(trial.memory.bytes() <= mostBytesInMemory, "Buffers that have been sent are still in memory.\n"
                + "Netty releases a buffer once, when its write ends. Retain none that you write.");
    }

    /** The sender has sent its last byte. All of them are still due. */
    void end() {
        trial.step(sender + " closes");
        from.peerEnds();
        settle();
    }

    void beReset() {
        cutShort(sender + " resets the connection", from::peerResets);
    }

    void beClosed() {
        cutShort("another part of the proxy closes the channel of " + sender, from.channel::close);
    }

    /** From now on, only what was read is due. */
    private void cutShort(String caption, Runnable cut) {
        isCutShort = true;
        trial.step(caption);
        cut.run();
        settle();
    }

    private long unsent() {
        return file.length() - from.socket.unread - to.socket.sent;
    }

    private String whereTheyAre() {
        if (!to.channel.isOpen()) {
            return "The channel that they were for is closed. Its peer is slow, not gone.";
        }
        if (to.pending() >= unsent()) {
            return "They are in the outbound buffer of the channel to " + reader + ". As soon as it is unwritable, stop reading "
                    + "from the channel to " + sender + ". Go on only when you have found the channel to " + reader + " writable.";
        }
        return trial.memory.bytes() >= unsent()
                ? "Some are not written, and not released either. If they wait in a queue of your own, that takes the same "
                        + "memory. Leave them unread."
                : "Some are neither written nor in their buffers: they were dropped, or copied. What channelRead has been "
                        + "handed must be written. It is the next read that you can prevent.";
    }

    private String whyStuck() {
        if (!to.channel.isOpen() && !isCutShort && !from.socket.hasPeerEnded) {
            return "The channel to " + reader + " was closed, though both peers are still there. This one is slow, not gone.";
        }
        if (!to.channel.isOpen()) {
            return "The channel was closed too soon. Closing fails every write that the kernel has not taken, so close only "
                    + "when one last write is done, however long that takes.";
        }
        if (!from.channel.isOpen() && from.socket.unread > 0 && !isCutShort) {
            return "The channel to " + sender + " was closed. It only has to wait.";
        }
        boolean isUnflushed = to.hasUnflushed();
        if (trial.movesWithTheClock()) {
            return "The socket has room, and the relay is waiting for a timer. Netty tells you the moment that there is room: "
                    + "go on then.";
        }
        if (isUnflushed) {
            return "Bytes are written but not flushed, so they cannot drain.";
        }
        if (unsent() > 0) {
            return "Some bytes were read and never written to the other channel: they were dropped, or are still kept.";
        }
        return "The channel to " + sender + " is not reading, though the channel to " + reader + " is writable. "
                + howToResume();
    }

    private String howToResume() {
        return to.socket.sent == 0
                ? "With auto-read off, Netty reads only when you call read(), and that goes for the first read too."
                : "Pause a channel only while the channel that it feeds is unwritable. Only the relay of that full channel gets "
                        + "channelWritabilityChanged, so it is that relay which must resume `other`.";
    }
}
