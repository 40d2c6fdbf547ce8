package lesson19;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** A client's connection: a plain socket of the JDK's, which no diagnosis takes for a channel. It checks all that it reads. */
final class Call implements AutoCloseable {
    /** What a client has seen go wrong, and gives up over. */
    static final class Grievance extends IOException {
        private static final long serialVersionUID = 1;

        Grievance(String format, Object... values) {
            super(String.format(Locale.ROOT, format, values));
        }
    }

    /** With a small window, the service sees even a slow reader make progress every second or two. */
    static final int RECEIVE_BUFFER = 16 << 10;
    private static final int GIVES_UP_AFTER_SECONDS = 10;

    private final Endpoint endpoint;
    private final Socket socket;
    private final InputStream in;

    Call(Endpoint endpoint, Socket socket) throws IOException {
        this.endpoint = endpoint;
        this.socket = socket;
        socket.setSoTimeout(GIVES_UP_AFTER_SECONDS * 1000);
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
    }

    static Call to(Endpoint endpoint, SocketAddress address) throws IOException {
        Socket socket = new Socket();
        try {
            socket.setReceiveBufferSize(RECEIVE_BUFFER);
            socket.connect(address);
            return new Call(endpoint, socket);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    void send(int number, int size) throws IOException {
        socket.getOutputStream().write(Lines.bytesOf(number, size));
    }

    void ask(int number) throws IOException {
        send(number, 16);
    }

    boolean hasInput() throws IOException {
        return in.available() > 0;
    }

    /** Returns the line's number. */
    int readAny() throws IOException {
        byte[] line;
        try {
            line = in.readNBytes(endpoint.lineSize);
        } catch (SocketTimeoutException e) {
            throw new Grievance("I have waited %d s for my next %s, and am giving up.", GIVES_UP_AFTER_SECONDS, endpoint.item);
        }
        if (line.length < endpoint.lineSize) {
            throw new Grievance("The connection ended after %,d of my %s's %,d bytes.",
                    line.length, endpoint.item, endpoint.lineSize);
        }
        return Lines.numberOf(new String(line, StandardCharsets.US_ASCII));
    }

    void read(int wanted) throws IOException {
        int got = readAny();
        if (got != wanted) {
            throw new Grievance("I got %s %d where %1$s %d was due.", endpoint.item, got, wanted);
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
