package lesson16;

import static highwater.trial.Expect.expectThat;

import highwater.schedule.World;
import highwater.trial.Connection;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.WriteBufferWaterMark;
import java.util.concurrent.TimeUnit;

/**
 * A channel with a full socket, on which things happen a day apart. Time passes only when no thread can run, and no thread is
 * preempted, so each answer of the gate can be judged exactly.
 */
final class Scene {
    /** Another writer to the channel. It uses up the room just after the gate has heard of it. */
    private final class Rival extends ChannelInboundHandlerAdapter {
        @Override
        public void channelWritabilityChanged(ChannelHandlerContext ctx) {
            ctx.fireChannelWritabilityChanged();
            if (isRivalFirst && channel.isWritable()) {
                world.tell("writes a row for another writer");
                channel.writeAndFlush(row());
            }
        }
    }

    final Channel channel;
    private final World world;
    private final WriteBufferWaterMark marks;
    private final Gate gate = new Gate();
    private final Connection connection;
    private boolean isRivalFirst;
    private boolean isWaiting;
    private boolean isClosed;

    Scene(World world, WriteBufferWaterMark marks) {
        this.world = world;
        this.marks = marks;
        connection = world.connect(marks.high() + 1, marks, new Rival(), gate);
        channel = connection.channel;
        channel.writeAndFlush(row());
    }

    /** It writes a row, which passes the high mark, and asks the gate; so many times. */
    void addWorker(String name, int rows) {
        world.spawn(name, () -> {
            for (int count = 0; count < rows; count++) {
                writeRow();
                passGate();
            }
        });
    }

    void writeRow() {
        world.tell("writes a row");
        channel.write(row());
    }

    void passGate() {
        isWaiting = true;
        Waiting waiting = gate::awaitWritable;
        boolean mayWrite = waiting.letsThrough(channel);
        isWaiting = false;
        world.tell(mayWrite ? "gets true from the gate" : "gets false from the gate");
        WriteBufferWaterMark now = channel.config().getWriteBufferWaterMark();
        expectThat(now.low() == marks.low() && now.high() == marks.high(), "The water marks were changed.\n" + Advice.MARKS);
        expectThat(!mayWrite || channel.isWritable(),
                "awaitWritable returned true while the channel was unwritable.\n" + Advice.ASK_AGAIN);
        expectThat(mayWrite || isClosed,
                "awaitWritable returned false, though nobody else closed the channel.\n" + Advice.NEVER_GIVE_UP);
    }

    /** Has the loop do that on a day, and sees a moment later whether the worker is still waiting. */
    void onDay(int day, Runnable event) {
        channel.eventLoop().schedule(event, day, TimeUnit.DAYS);
        channel.eventLoop().schedule(this::checkWorker, TimeUnit.DAYS.toNanos(day) + 1, TimeUnit.NANOSECONDS);
    }

    void letPeerRead(int day, boolean rivalIsFirst) {
        onDay(day, () -> {
            checkWorker();
            isRivalFirst = rivalIsFirst;
            world.tell("finds on day " + day + " that the peer has read");
            connection.peerReadsAll();
        });
    }

    /** As a traffic shaper does, with a bit of its own. */
    void setWritability(boolean isWritable) {
        channel.unsafe().outboundBuffer().setUserDefinedWritability(1, isWritable);
    }

    void close() {
        isClosed = true;
        channel.close();
    }

    private ByteBuf row() {
        return world.trial.memory.buffer(marks.high() + 1).writerIndex(marks.high() + 1);
    }

    private void checkWorker() {
        if (isWaiting) {
            expectThat(channel.isActive(), "The worker still waits, though the channel is closed.\n" + Advice.CLOSE);
            expectThat(!channel.isWritable(), "The worker still waits, though the channel is writable.\n" + Advice.SIGNAL);
            expectThat(!connection.hasUnflushed(), "The worker waits for a row that is not flushed.\n" + Advice.FLUSH);
        }
    }
}
