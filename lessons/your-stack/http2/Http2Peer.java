import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Just enough of an HTTP/2 client to ask for one stream. It opens its window only when it is told to. */
final class Http2Peer implements Closeable {
    private static final int DATA = 0;
    private static final int HEADERS = 1;
    private static final int SETTINGS = 4;
    private static final int WINDOW_UPDATE = 8;
    private static final int ENDS_STREAM_AND_HEADERS = 5;
    private static final int CONNECTION = 0;
    private static final int STREAM = 1;
    /** GET, http and /, by their places in HPACK's static table. */
    private static final byte[] REQUEST = {(byte) 0x82, (byte) 0x86, (byte) 0x84};

    private final Socket socket = new Socket();
    private final DataInputStream in;
    private long dataBytes;

    Http2Peer(SocketAddress server) throws IOException {
        socket.connect(server);
        socket.setSoTimeout(30_000);
        in = new DataInputStream(socket.getInputStream());
        send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(StandardCharsets.US_ASCII), frame(SETTINGS, 0, CONNECTION, new byte[0]),
                frame(HEADERS, ENDS_STREAM_AND_HEADERS, STREAM, REQUEST));
    }

    long dataBytes() {
        return dataBytes;
    }

    void readDataUpTo(long total) throws IOException {
        while (dataBytes < total) {
            int lengthAndType = in.readInt();
            int length = lengthAndType >>> 8;
            in.skipNBytes(Byte.BYTES + Integer.BYTES + length);
            dataBytes += (lengthAndType & 0xFF) == DATA ? length : 0;
        }
    }

    /** Both windows: the connection's and the stream's. */
    void openWindow(int bytes) throws IOException {
        byte[] increment = ByteBuffer.allocate(Integer.BYTES).putInt(bytes).array();
        send(frame(WINDOW_UPDATE, 0, CONNECTION, increment), frame(WINDOW_UPDATE, 0, STREAM, increment));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    /** In one piece, so that the server gets them in one read. */
    private void send(byte[]... parts) throws IOException {
        ByteBuffer all = ByteBuffer.allocate(256);
        for (byte[] part : parts) {
            all.put(part);
        }
        socket.getOutputStream().write(all.array(), 0, all.position());
    }

    private static byte[] frame(int type, int flags, int stream, byte[] payload) {
        return ByteBuffer.allocate(9 + payload.length).putInt(payload.length << 8 | type).put((byte) flags).putInt(stream)
                .put(payload).array();
    }
}
