import highwater.rig.ScriptedSocket;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.timeout.IdleStateEvent;
import java.net.SocketException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;

/** One of a scenario's channels. It is also the observer, at the end of that channel's pipeline. */
final class Connection extends ChannelInboundHandlerAdapter {
    interface Reactions { void react(String trigger, Connection where, long bytesRead) throws Exception; }

    final String prefix;
    final ScriptedSocket socket;
    final Deque<Handlers.Queueing> queues = new ArrayDeque<>();
    final List<ChannelPromise> promises = new ArrayList<>();
    NioSocketChannel channel;
    private final Transcript transcript;
    private final Reactions reactions;
    private final Queue<Long> expected = new ArrayDeque<>();
    private long received;

    Connection(String prefix, int sendBuffer, Transcript transcript, Reactions reactions) throws SocketException {
        this.prefix = prefix;
        this.transcript = transcript;
        this.reactions = reactions;
        socket = new ScriptedSocket(sendBuffer, this::event);
    }

    void event(String text) {
        transcript.event(prefix + text);
    }

    void peerSends(long bytes) {
        expected.add(bytes);
        socket.unread += bytes;
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) throws Exception {
        event("writability writable=" + State.yesNo(channel.isWritable()) + " pending=" + State.pending(channel));
        reactions.react(channel.isWritable() ? "writable" : "unwritable", this, 0);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        ByteBuf buffer = (ByteBuf) message;
        received += buffer.readableBytes();
        buffer.release();
        while (!expected.isEmpty() && expected.peek() <= received) {
            long size = expected.remove();
            received -= size;
            event("read " + size);
            reactions.react("read", this, size);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        event("read-complete");
        reactions.react("read-complete", this, 0);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object happened) throws Exception {
        if (happened instanceof IdleStateEvent idle) {
            event("idle first=" + State.yesNo(idle.isFirst()));
            reactions.react("idle", this, 0);
        }
    }

    @Override public void channelInactive(ChannelHandlerContext context) { event("inactive"); }
    @Override public void exceptionCaught(ChannelHandlerContext context, Throwable cause) { event("exception " + Transcript.cause(cause)); }
}
