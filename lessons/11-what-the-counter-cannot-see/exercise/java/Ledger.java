package lesson11;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The invoices that the tests and the incident send. */
final class Ledger implements Invoices {
    /** Of an invoice that claims this size or more, only the first words are in memory. */
    static final int HUGE = 1 << 30;

    final int[] sizes;
    final StringBuilder fetchedText = new StringBuilder();
    final AtomicBoolean hasEncodedAHugeOne = new AtomicBoolean();
    Runnable beforeFetch = () -> {};
    int fetched;
    long fetchedBytes;
    private final List<WeakReference<Invoice>> given = new ArrayList<>();

    Ledger(int... sizes) {
        this.sizes = sizes;
    }

    @Override
    public boolean hasNext() {
        return fetched < sizes.length;
    }

    @Override
    public Invoice next() {
        beforeFetch.run();
        int size = sizes[fetched];
        String words = fetched++ + " is this invoice's number";
        String text = size >= HUGE ? words : (words + ".".repeat(size)).substring(0, size);
        fetchedBytes += size;
        fetchedText.append(text);
        Invoice invoice = new PrintedInvoice(text, size, hasEncodedAHugeOne);
        given.add(new WeakReference<>(invoice));
        return invoice;
    }

    /** The size of the invoices that something still refers to. It runs the collector, which takes a while. */
    long reachableBytes() {
        System.gc();
        return given.stream().map(WeakReference::get).mapToLong(invoice -> invoice == null ? 0 : invoice.size()).sum();
    }

    /** It refers to no ledger, since a recording weighs all that a message refers to. */
    private record PrintedInvoice(String text, int size, AtomicBoolean hasEncodedAHugeOne) implements Invoice {
        @Override
        public ByteBuf encode(ByteBufAllocator allocator) {
            hasEncodedAHugeOne.compareAndSet(false, size >= HUGE);
            return ByteBufUtil.writeAscii(allocator, text);
        }
    }
}
