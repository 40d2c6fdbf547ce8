package lesson15;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import java.util.function.Consumer;

/** A client, its origin, and their two relays. */
final class Proxy {
    /** The settings of one of the two channels. */
    record Side(WriteBufferWaterMark marks, int socketSize, int readSize) {
        static final Side USUAL = withMarks(Trial.SMALL_MARKS);

        static Side withMarks(WriteBufferWaterMark marks) {
            return new Side(marks, 4096, READ_SIZE);
        }

        static Side reading(int readSize) {
            return new Side(Trial.SMALL_MARKS, 4096, readSize);
        }
    }

    record Peer(String name, Connection connection, Side side) {}

    static final int READ_SIZE = 1024;

    final Transfer download;
    final Transfer upload;
    Connection client;
    Connection origin;
    private final Trial trial;

    /** One is connected inside the other, so that both relays are in place before either channel is announced as active. */
    Proxy(Trial trial, Side toClient, Side toOrigin) {
        this.trial = trial;
        trial.step("a client connects, and the proxy connects to the origin");
        origin = connect(toOrigin, outer -> client = connect(toClient, inner -> {
            inner.name = "to the client";
            outer.name = "from the origin";
            inner.channel.pipeline().addLast("relay", new Relay(outer.channel));
            outer.channel.pipeline().addLast("relay", new Relay(inner.channel));
        }));
        trial.settle();
        Peer theClient = new Peer("the client", client, toClient);
        Peer theOrigin = new Peer("the origin", origin, toOrigin);
        download = new Transfer(trial, theOrigin, theClient);
        upload = new Transfer(trial, theClient, theOrigin);
    }

    Proxy(Trial trial) {
        this(trial, Side.USUAL, Side.USUAL);
    }

    void expectBothClosed() {
        expectThat(!client.channel.isOpen() && !origin.channel.isOpen(),
                "One peer has gone, nothing is left to send, and a channel is still open.\nNobody else will close it: the relay "
                        + "of the closed channel must close `other`. If it waits for a last write, that write must go to "
                        + "`other`, and be flushed."
                        + (client.channel.isOpen() && origin.channel.isOpen()
                                ? " A channel learns that its peer has gone only when it reads, so it must not stay paused." : ""));
    }

    /** Only for a trial that has no other proxy. */
    void expectAllReleased() {
        expect("Buffers not yet released", trial.memory.buffers(), 0, "Both channels are closed, and a buffer is still retained. "
                + "Each that channelRead gets must be written or released. Netty releases a written one once, even "
                + "if the write fails.");
    }

    private Connection connect(Side side, Consumer<Connection> init) {
        return trial.connect(side.socketSize, side.marks, opened -> {
            opened.channel.config().setRecvByteBufAllocator(new FixedRecvByteBufAllocator(side.readSize).maxMessagesPerRead(16));
            init.accept(opened);
        });
    }
}
