package lesson19;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.EventLoop;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The backend of the running shop. */
record Sources(ByteBufAllocator allocator, EventLoop loop) {
    static final int PRODUCTS = 3_000;
    static final int ORDERS = 5;
    static final int BANK_MILLIS = 3_200;

    ByteBuf line(Endpoint endpoint, int number) {
        return Lines.bufferOf(allocator, number, endpoint.lineSize);
    }

    Backend.Products products() {
        return new Backend.Products() {
            private int fetched;

            @Override public boolean hasNext() { return fetched < PRODUCTS; }
            @Override public ByteBuf next() { return line(Endpoint.CatalogueExport, fetched++); }
        };
    }

    Backend.Orders orders() {
        return new Backend.Orders() {
            @Override public int count() { return ORDERS; }
            @Override public ByteBuf get(int index) { return line(Endpoint.OrderHistory, index); }
        };
    }

    Backend.Scans scans() {
        return new Backend.Scans() {
            private Future<?> deliveries = CompletableFuture.completedFuture(null);
            private volatile boolean isPaused;
            private int delivered;

            @Override
            public void subscribe(Consumer<ByteBuf> consumer) {
                deliveries = loop.scheduleWithFixedDelay(() -> {
                    for (int left = 6; left > 0 && !isPaused; left--) {
                        consumer.accept(line(Endpoint.ParcelTracking, delivered++));
                    }
                }, 0, 20, TimeUnit.MILLISECONDS);
            }

            @Override public void setPaused(boolean paused) { isPaused = paused; }
            @Override public void cancel() { deliveries.cancel(false); }
        };
    }

    ByteBuf stockOf(String article) {
        return line(Endpoint.StockQuery, Lines.numberOf(article));
    }

    CompletableFuture<ByteBuf> charge(String basket) {
        return CompletableFuture.supplyAsync(() -> line(Endpoint.Checkout, Lines.numberOf(basket)),
                CompletableFuture.delayedExecutor(BANK_MILLIS, TimeUnit.MILLISECONDS, task -> new Thread(task, "bank").start()));
    }

    ByteBuf invoice(String number) {
        return line(Endpoint.InvoiceDownload, Lines.numberOf(number));
    }
}
