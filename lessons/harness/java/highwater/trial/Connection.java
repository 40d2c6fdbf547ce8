package highwater.trial;

import highwater.rig.Reflect;
import highwater.rig.ScriptedSocket;
import highwater.rig.SteppedLoop;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.ByteArrayOutputStream;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Queue;

/** One of Netty's own NIO channels, with its scripted socket and its peer. The loop hears of the peer when it next runs. */
public final class Connection {
    public final ScriptedSocket socket;
    public final NioSocketChannel channel;
    /** What the recording calls the channel. Set it while the handlers are added. */
    public String name = "";
    /** Runs inside each system call that writes, just before the kernel takes its bytes. */
    public Runnable onSend = () -> {};
    public int sendCalls;
    final WriteBufferWaterMark marks;
    private final ByteArrayOutputStream wire = new ByteArrayOutputStream();
    private final Queue<ByteBuffer> incoming = new ArrayDeque<>();

    Connection(int sendBufferSize, WriteBufferWaterMark marks) throws SocketException {
        this.marks = marks;
        socket = new ScriptedSocket(sendBufferSize, this::noteCall);
        socket.onTaken = this::keep;
        socket.incoming = this::fill;
        channel = new NioSocketChannel(socket);
        channel.config().setWriteBufferWaterMark(marks);
    }

    /** Makes room in the send buffer. */
    public void peerReads(long bytes) {
        long taken = Math.min(bytes, socket.held);
        socket.held -= taken;
        Attempt.current().tape.peerRead(channel, taken, socket.held);
    }

    public void peerReadsAll() {
        peerReads(socket.held);
    }

    /** The bytes wait in the kernel until the channel reads them. */
    public void peerSends(String text) {
        incoming.add(ByteBuffer.wrap(text.getBytes(StandardCharsets.ISO_8859_1)));
        socket.unread += text.length();
    }

    /** The channel reads the end of the stream after all that the peer has sent. */
    public void peerEnds() {
        socket.hasPeerEnded = true;
    }

    /** From now on each system call fails. */
    public void peerResets() {
        socket.reset = true;
        Attempt.current().tape.peerReset(channel);
    }

    /** The handlers get these messages at once, as from one read of the socket. */
    public void receive(Object... messages) {
        for (Object message : messages) {
            channel.pipeline().fireChannelRead(message);
        }
        channel.pipeline().fireChannelReadComplete();
    }

    public long pending() {
        ChannelOutboundBuffer buffer = channel.unsafe().outboundBuffer();
        return buffer == null ? 0 : buffer.totalPendingWriteBytes();
    }

    public boolean hasUnflushed() {
        ChannelOutboundBuffer buffer = channel.unsafe().outboundBuffer();
        return buffer != null && Reflect.get(buffer, "unflushedEntry") != null;
    }

    /** All that the kernel has taken, a character for each byte. */
    public String sentText() {
        return wire.toString(StandardCharsets.ISO_8859_1);
    }

    /** Does what the selector would have the loop do for this channel. False if that is nothing. */
    boolean select(SteppedLoop loop) {
        boolean writes = loop.wants(socket, SelectionKey.OP_WRITE) && socket.readyForWrite();
        if (writes) {
            channel.unsafe().forceFlush();
        }
        boolean reads = loop.wants(socket, SelectionKey.OP_READ) && (socket.unread > 0 || socket.reset || socket.hasPeerEnded);
        if (reads) {
            channel.unsafe().read();
        }
        return writes || reads;
    }

    private void noteCall(String call) {
        if (call.startsWith("send")) {
            sendCalls++;
            onSend.run();
        }
    }

    private void keep(ByteBuffer taken) {
        byte[] bytes = new byte[taken.remaining()];
        taken.get(bytes);
        wire.writeBytes(bytes);
    }

    private void fill(ByteBuffer room) {
        while (room.hasRemaining()) {
            ByteBuffer next = incoming.element();
            int length = Math.min(next.remaining(), room.remaining());
            room.put(next.array(), next.position(), length);
            if (!next.position(next.position() + length).hasRemaining()) {
                incoming.remove();
            }
        }
    }
}
