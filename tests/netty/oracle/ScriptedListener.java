import java.io.IOException;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;

/** A JDK server socket that accepts what is put in its backlog. It binds to nothing. */
final class ScriptedListener extends ServerSocketChannel {
    final Queue<SocketChannel> backlog = new ArrayDeque<>();
    private final ServerSocket unbound = new ServerSocket();

    ScriptedListener() throws IOException {
        super(null);
    }

    @Override public SocketChannel accept() { return backlog.poll(); }
    @Override public ServerSocket socket() { return unbound; }
    @Override public ServerSocketChannel bind(SocketAddress local, int length) { return this; }
    @Override public <T> ServerSocketChannel setOption(SocketOption<T> name, T value) { return this; }
    @Override public <T> T getOption(SocketOption<T> name) { return null; }
    @Override public Set<SocketOption<?>> supportedOptions() { return Set.of(); }
    @Override public SocketAddress getLocalAddress() { return null; }
    @Override protected void implCloseSelectableChannel() {}
    @Override protected void implConfigureBlocking(boolean block) {}
}
