import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultFileRegion;
import io.netty.channel.PendingWriteQueue;
import io.netty.handler.stream.ChunkedStream;
import io.netty.handler.stream.ChunkedWriteHandler;
import io.netty.handler.traffic.ChannelTrafficShapingHandler;
import io.netty.handler.traffic.GlobalTrafficShapingHandler;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.RandomAccessFile;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.LinkedList;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;

/** Each public method plants one fault, and says what is to be found. */
@SuppressWarnings("deprecation")  // Only the old spellings serve every release.
public final class Faults {
    static final int SIZE = 8_000;

    static final class Row {
        final byte[] cells = Site.secret(10_000);
    }

    static final class Outbox extends ChannelOutboundHandlerAdapter {
        private static final class Letter {
            Object content;
            ChannelPromise promise;
        }

        private final Queue<Letter> letters = new LinkedList<>();

        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            Letter letter = new Letter();
            letter.content = message;
            letter.promise = promise;
            letters.add(letter);
        }
    }

    private final Site site;

    Faults(Site site) {
        this.site = site;
    }

    public void ignoresTheMarks() throws Exception {
        Site.Link link = site.connect().expect("ignores-backpressure", "peer-stalled");
        link.onLoop(() -> flood(link.channel, 300));
    }

    public void goesOnWriting() throws Exception {
        Site.Link link = site.connect(new ChannelOutboundHandlerAdapter() {
            @Override
            public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
                context.write(message, promise);  // It passes writes on, and is no writer.
            }
        }).expect("ignores-backpressure", "peer-stalled").moving();
        flood(link.channel, 100);
        Site.every(20, () -> publish(link.channel));
    }

    public void peerStalls() throws Exception {
        site.connect(new Healthy.Pump()).expect("", "peer-stalled");
    }

    public void neverFlushes() throws Exception {
        Site.Link link = site.connect().expect("never-flushed", "");
        link.onLoop(() -> floodWithoutFlush(link.channel, 9));
        link.unflushed = 9 * SIZE;
    }

    public void swallowsFlushes() throws Exception {
        Site.Link link = site.connect(new ChannelOutboundHandlerAdapter() {
            @Override
            public void flush(ChannelHandlerContext context) {}
        }).expect("", "flush-lost").moving();
        Site.every(200, () -> link.channel.writeAndFlush(Site.payload(link.channel, 10)));
    }

    public void leavesTheLoopAsleep() throws Exception {
        Site.Link link = site.connect().moving();
        Thread.sleep(200);
        link.channel.write(Site.payload(link.channel, 100));
        Thread.sleep(1_200);
        // Some releases wake once a second, and then it is the flush that is missing.
        boolean isQueued = link.channel.unsafe().outboundBuffer().totalPendingWriteBytes() == 132;
        link.expect("", isQueued ? "sleeping-loop" : "never-flushed");
    }

    public void blocksItsLoop() throws Exception {
        Site.Link waiting = site.connect().expect("blocked-loop loop-backlog", "");
        Site.Link polled = site.connect().expect("blocked-loop loop-backlog", "");
        Site.Link blind = site.connect().expect("blocked-loop blind-estimate loop-backlog", "");
        Site.Link handedOver = site.connect().expect("blocked-loop loop-backlog", "");
        CountDownLatch isBlocked = new CountDownLatch(1);
        waiting.channel.eventLoop().submit(() -> queryTheDatabase(isBlocked));
        isBlocked.await();
        flood(waiting.channel, 3);
        waiting.inTasks = 3 * SIZE;
        for (int count = 0; count < 5_000; count++) {
            polled.channel.flush();
        }
        for (int count = 0; count < 100; count++) {
            blind.channel.writeAndFlush(new Row());
        }
        blind.inTasks = 1_000_000;
        Channel channel = handedOver.channel;
        ByteBuf reply = Site.payload(channel, SIZE);
        channel.eventLoop().execute(() -> channel.writeAndFlush(reply));
        handedOver.inTasks = SIZE;
    }

    public void queuesInChunkedWriter() throws Exception {
        Site.Link link = site.connect(new ChunkedWriteHandler()).expect("hidden-queue", "");
        link.onLoop(() -> link.channel.write(new ChunkedStream(new ByteArrayInputStream(new byte[SIZE]))));
        link.onLoop(() -> floodWithoutFlush(link.channel, 100));
        link.inHandlers = 100 * SIZE;
    }

    public void queuesInShapers() throws Exception {
        GlobalTrafficShapingHandler shared = new GlobalTrafficShapingHandler(site.listener().channel.eventLoop(), 1, 0, 600_000, 600_000);
        Site.Link[] links = {site.connect(new ChannelTrafficShapingHandler(1, 0, 600_000, 600_000)), site.connect(shared), site.connect(shared)};
        site.connect(shared);
        for (int index = 0; index < links.length; index++) {
            Site.Link link = links[index].expect("hidden-queue", "");
            int count = 100 + index;
            Thread.sleep(50);  // A shaper lets all through in its first milliseconds.
            link.onLoop(() -> flood(link.channel, count));
            link.inHandlers = count * SIZE;
        }
    }

    public void queuesInItsOwnList() throws Exception {
        Site.Link link = site.connect(new Outbox()).expect("hidden-queue", "");
        link.onLoop(() -> flood(link.channel, 100));
        link.inHandlers = 100 * SIZE;
    }

    public void queuesWhatIsNotEncodedYet() throws Exception {
        Queue<Row> backlog = new ArrayDeque<>();
        Site.Link link = site.connect(new Healthy.Pump(), new ChannelOutboundHandlerAdapter() {
            @Override
            public void close(ChannelHandlerContext context, ChannelPromise promise) {
                backlog.clear();
            }
        }).expect("hidden-queue", "peer-stalled");
        while (backlog.size() < 100) {
            backlog.add(new Row());
        }
        link.inHandlers = 1_000_000;
    }

    public void overfillsACountedQueue() throws Exception {
        Site.Link link = site.connect(new ChannelOutboundHandlerAdapter() {
            private PendingWriteQueue waiting;

            @Override
            public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
                waiting = waiting != null ? waiting : new PendingWriteQueue(context);
                waiting.add(message, promise);
            }
        }).expect("ignores-backpressure", "");
        link.onLoop(() -> flood(link.channel, 100));
        link.inHandlers = 100 * SIZE;
    }

    public void queuesFiles() throws Exception {
        Site.Link link = site.connect().expect("hidden-queue", "peer-stalled");
        File file = File.createTempFile("region", null);
        try (RandomAccessFile filler = new RandomAccessFile(file, "rw")) {
            filler.setLength(1_000_000);
        }
        link.onLoop(() -> flood(link.channel, 12));
        Thread.sleep(500);
        for (int count = 0; count < 8; count++) {
            link.channel.writeAndFlush(new DefaultFileRegion(new RandomAccessFile(file, "r").getChannel(), 0, 1_000_000));
        }
        file.delete();
        link.inFiles = 8_000_000;
    }

    public void losesCount() throws Exception {
        Site.Link link = site.connect().expect("counter-drift", "");
        Method charge = ChannelOutboundBuffer.class.getDeclaredMethod("incrementPendingOutboundBytes", long.class);
        charge.setAccessible(true);
        link.onLoop(() -> charge.invoke(link.channel.unsafe().outboundBuffer(), 500L));
    }

    public void setsMarksOnTheListener() {
        site.listener().expect("marks-misplaced", "").channel.config().setWriteBufferHighWaterMark(1 << 20);
    }

    public void allowsMoreThanItsMemory() throws Exception {
        site.connect().channel.config().setWriteBufferHighWaterMark(1 << 30);
    }

    public void flushesEachSmallMessage() throws Exception {
        Site.Link link = site.connect().expect("", "flush-storm").moving();
        Site.every(10, () -> link.onLoop(() -> {
            for (int count = 0; count < 100; count++) {
                link.channel.writeAndFlush(Site.payload(link.channel, 16));
            }
            return null;
        }));
        Site.every(5, () -> link.peer.getInputStream().read(new byte[65_536]));
    }

    public void repliesToADeafPeer() throws Exception {
        Site.Link link = site.connect(new Healthy.Echo()).expect("ignores-backpressure", "")
                .butLive("reads-while-blocked peer-stalled").moving();
        for (int count = 0; count < 100; count++) {
            link.peer.getOutputStream().write(new byte[SIZE]);
            Thread.sleep(2);
        }
        Site.every(50, () -> {
            link.peer.getOutputStream().write(new byte[SIZE]);
            return null;
        });
    }

    static Object flood(Channel channel, int count) {
        for (int left = count; left > 0; left--) {
            channel.writeAndFlush(Site.payload(channel, SIZE));
        }
        return null;
    }

    static Object floodWithoutFlush(Channel channel, int count) {
        for (int left = count; left > 0; left--) {
            channel.write(Site.payload(channel, SIZE));
        }
        return null;
    }

    private static Object publish(Channel channel) {
        return channel.writeAndFlush(Site.payload(channel, 1_000));
    }

    private static Object queryTheDatabase(CountDownLatch isBlocked) throws InterruptedException {
        isBlocked.countDown();
        new CountDownLatch(1).await();
        return null;
    }
}
