import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.DefaultMessageSizeEstimator;
import io.netty.channel.MessageSizeEstimator;
import io.netty.handler.codec.MessageToByteEncoder;
import io.netty.handler.stream.ChunkedInput;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A hundred invoices of 10,000 bytes, from a sender on an executor of its own. */
final class BillingIncident implements Incident {
    private static final List<String> MONTH = IntStream.range(0, 100).mapToObj("%10000d"::formatted).toList();

    @Override
    public void broken(Rig rig) throws Exception {
        Billing blind = new Billing(rig, BlindSender::new, DefaultMessageSizeEstimator.DEFAULT);
        blind.runWorkerAlone();
        expect("Invoices in tasks", blind.fetched, 52);
        expect("Pending, as tasks", blind.client.pending(), 2080);
        blind.run();
        expect("Pending, as entries", blind.client.pending(), 524_992);

        Billing weighed = new Billing(rig, BlindSender::new, Invoice.ESTIMATOR);
        weighed.run();
        expect("Invoices fetched with an estimator", weighed.fetched, 1);
        weighed.attach();
        weighed.readToTheEnd();
        expect("Invoices fetched behind the attachment", weighed.fetched, 100);
        expect("Bytes sent", weighed.client.socket.sent, 10_000);
        expect("Pending behind the attachment", weighed.client.pending(), 0);
    }

    @Override
    public void repaired(Rig rig) throws Exception {
        Billing billing = new Billing(rig, CountingSender::new, DefaultMessageSizeEstimator.DEFAULT);
        billing.runWorkerAlone();
        expect("Invoices in tasks", billing.fetched, 2);
        billing.run();
        expect("Pending", billing.client.pending(), 20_192);

        LateAttachment attachment = billing.attach();
        billing.readToTheEnd();
        expect("Invoices behind the attachment", billing.fetched - billing.client.socket.sent / 10_000, 2);

        attachment.hasEnded = true;
        billing.client.channel.pipeline().get(ChunkedWriteHandler.class).resumeTransfer();
        billing.readToTheEnd();
        expectThat(billing.client.hasSent(String.join("", MONTH)), "The invoices did not go once each and in order");
        expect("Bytes in memory at the end", rig.liveBytes(), 0);
    }

    private static final class Billing {
        final Connection client;
        int fetched;
        private final Rig rig;
        private final Worker worker = new Worker();

        Billing(Rig rig, Function<Iterator<Invoice>, ChannelHandler> sender, MessageSizeEstimator estimator)
                throws Exception {
            this.rig = rig;
            Iterator<Invoice> invoices = new Iterator<>() {
                @Override public boolean hasNext() { return fetched < MONTH.size(); }
                @Override public Invoice next() {
                    return new Invoice(MONTH.get(fetched++).getBytes(StandardCharsets.ISO_8859_1));
                }
            };
            client = rig.connect(4096, Rig.SMALL_MARKS, new ChannelInitializer<Channel>() {
                @Override
                protected void initChannel(Channel channel) {
                    channel.config().setMessageSizeEstimator(estimator);
                    channel.pipeline().addLast(new Encoder()).addLast(worker, sender.apply(invoices));
                }
            });
        }

        void runWorkerAlone() throws Exception {
            rig.onAnotherThread(worker::runQueued);
        }

        void run() throws Exception {
            do {
                runWorkerAlone();
                rig.run();
            } while (!worker.queued.isEmpty());
        }

        void readToTheEnd() throws Exception {
            do {
                client.peerReads(Long.MAX_VALUE);
                run();
            } while (client.socket.held > 0);
        }

        LateAttachment attach() {
            LateAttachment attachment = new LateAttachment();
            client.channel.pipeline().addFirst(new ChunkedWriteHandler());
            client.channel.writeAndFlush(attachment);
            return attachment;
        }
    }

    /** An executor that runs its tasks only when asked, on the thread that asks. */
    private static final class Worker extends DefaultEventLoop {
        final Queue<Runnable> queued = new ConcurrentLinkedQueue<>();
        private volatile Thread running;

        @Override public void execute(Runnable task) { queued.add(task); }
        @Override public boolean inEventLoop(Thread thread) { return thread == running; }

        void runQueued() {
            running = Thread.currentThread();
            while (!queued.isEmpty()) {
                queued.remove().run();
            }
        }
    }

    private static final class Encoder extends MessageToByteEncoder<Invoice> {
        @Override
        protected void encode(ChannelHandlerContext ctx, Invoice invoice, ByteBuf out) {
            out.writeBytes(invoice.body());
        }
    }

    private static final class LateAttachment implements ChunkedInput<ByteBuf> {
        boolean hasEnded;

        @Override public boolean isEndOfInput() { return hasEnded; }
        @Override public ByteBuf readChunk(ByteBufAllocator allocator) { return null; }
        @Override public ByteBuf readChunk(ChannelHandlerContext ctx) { return null; }
        @Override public long length() { return -1; }
        @Override public long progress() { return 0; }
        @Override public void close() {}
    }
}
