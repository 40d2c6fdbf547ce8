import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.SocketException;
import java.nio.channels.SelectionKey;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** One channel of a rig, with its socket and its peer. */
final class Connection {
    final ScriptedSocket socket;
    final NioSocketChannel channel;
    int systemCalls;

    Connection(int sendBufferSize) throws SocketException {
        socket = new ScriptedSocket(sendBufferSize, call -> systemCalls++);
        channel = new NioSocketChannel(socket);
    }

    /** Makes room in the send buffer. The loop finds out when it next runs. */
    void peerReads(long bytes) {
        socket.held -= Math.min(bytes, socket.held);
    }

    /** The handlers get these messages, as from one read of the socket. */
    void receive(Object... messages) {
        for (Object message : messages) {
            channel.pipeline().fireChannelRead(message);
        }
        channel.pipeline().fireChannelReadComplete();
    }

    long pending() {
        ChannelOutboundBuffer buffer = channel.unsafe().outboundBuffer();
        return buffer == null ? 0 : buffer.totalPendingWriteBytes();
    }

    /** Whether the kernel has taken exactly this, and in this order. */
    boolean hasSent(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(StandardCharsets.ISO_8859_1));
        return socket.sent == text.length() && socket.wire.getValue() == crc.getValue();
    }

    void select() {
        SelectionKey key = Reflect.get(channel, "selectionKey");
        if (key != null && key.isValid() && (key.interestOps() & SelectionKey.OP_WRITE) != 0 && socket.readyForWrite()) {
            channel.unsafe().forceFlush();
        }
    }
}
