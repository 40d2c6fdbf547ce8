package lesson19;

import java.io.IOException;
import java.net.ServerSocket;
import java.util.ArrayDeque;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * The shop's clients, each on a thread of its own. They are the same whatever the faults are. Some are slow, but none
 * stops reading, so a healthy shop serves them all and a diagnosis has nothing to say of it.
 */
record Clients(Service service, ServerSocket imageStore, Pager pager) {
    private static final int PATIENCE_MILLIS = 2_500;
    /** On a busy machine, even a healthy shop keeps its first clients waiting while the JVM loads its classes. */
    private static final long WARM_AT = System.nanoTime() + TimeUnit.SECONDS.toNanos(3);
    private static final int SLOW_BYTES_A_SECOND = 25_000;

    private interface Visit {
        void pay(Call call) throws IOException, InterruptedException;
    }

    private interface Dial {
        Call call() throws IOException;
    }

    void start() {
        repeat(Endpoint.CatalogueExport, 0, call -> readSlowly(call, Endpoint.CatalogueExport, 100));
        repeat(Endpoint.CatalogueExport, 0, call -> readSlowly(call, Endpoint.CatalogueExport, 130));
        repeat(Endpoint.CatalogueExport, 20_000, call -> readAll(call, Sources.PRODUCTS));
        repeat(Endpoint.PriceBoard, 1_000, call -> watchPrices(call, 0));
        repeat(Endpoint.PriceBoard, 1_000, call -> watchPrices(call, slowPause(Endpoint.PriceBoard)));
        repeat(Endpoint.PhotoUpload, 1_000, Clients::uploadPhotos);
        repeat(Endpoint.PhotoUpload, "the image store", () -> new Call(Endpoint.PhotoUpload, imageStore.accept()), 1_000,
                call -> readSlowly(call, Endpoint.PhotoUpload, Integer.MAX_VALUE));
        repeat(Endpoint.StockQuery, 1_000, this::askForStock);
        repeat(Endpoint.ParcelTracking, 1_000, call -> readSlowly(call, Endpoint.ParcelTracking, Integer.MAX_VALUE));
        repeat(Endpoint.Checkout, 1_500, call -> askAndRead(call, 0));
        repeat(Endpoint.OrderHistory, 700, call -> readAll(call, Sources.ORDERS));
        repeat(Endpoint.InvoiceDownload, 500, call -> askAndRead(call, 200));
    }

    private void repeat(Endpoint endpoint, int pauseMillis, Visit visit) {
        repeat(endpoint, endpoint.client, () -> Call.to(endpoint, service.addresses.get(endpoint)), pauseMillis, visit);
    }

    private void repeat(Endpoint endpoint, String who, Dial dial, int pauseMillis, Visit visit) {
        new Thread(() -> {
            try {
                while (true) {
                    try (Call call = dial.call()) {
                        visit.pay(call);
                    } catch (IOException e) {
                        pager.complain(who, e instanceof Call.Grievance ? e.getMessage() : "The connection broke.");
                        Thread.sleep(300);
                    }
                    Thread.sleep(pauseMillis);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }, "client-" + endpoint).start();
    }

    private static void readAll(Call call, int count) throws IOException {
        for (int number = 0; number < count; number++) {
            call.read(number);
        }
    }

    private static void readSlowly(Call call, Endpoint endpoint, int count) throws IOException, InterruptedException {
        for (int number = 0; number < count; number++) {
            call.read(number);
            Thread.sleep(slowPause(endpoint));
        }
    }

    private static int slowPause(Endpoint endpoint) {
        return 1000 * endpoint.lineSize / SLOW_BYTES_A_SECOND;
    }

    private static void askAndRead(Call call, int pauseMillis) throws IOException, InterruptedException {
        call.ask(1);
        Thread.sleep(pauseMillis);
        call.read(1);
    }

    private static void uploadPhotos(Call call) throws IOException, InterruptedException {
        for (int number = 0; true; number++) {
            call.send(number, Endpoint.PhotoUpload.lineSize);
            Thread.sleep(16);
        }
    }

    private void watchPrices(Call call, int pauseMillis) throws IOException, InterruptedException {
        while (true) {
            long since = System.nanoTime();
            call.readAny();
            complainIfLong(Endpoint.PriceBoard, "The prices stood still for %.1f s.", since);
            Thread.sleep(pauseMillis);
        }
    }

    /** Four times a second, whether the last answer has come or not. */
    private void askForStock(Call call) throws IOException, InterruptedException {
        Queue<Long> askedAt = new ArrayDeque<>();
        for (int number = 0; true; number++) {
            call.ask(number);
            askedAt.add(System.nanoTime());
            Thread.sleep(250);
            while (!askedAt.isEmpty() && (call.hasInput() || askedAt.size() > 32)) {
                call.read(number + 1 - askedAt.size());
                complainIfLong(Endpoint.StockQuery, "I waited %.1f s to hear whether an article is in stock.", askedAt.remove());
            }
        }
    }

    private void complainIfLong(Endpoint endpoint, String format, long since) {
        long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - since);
        if (waited > PATIENCE_MILLIS && since - WARM_AT > 0) {
            pager.complain(endpoint.client, String.format(Locale.ROOT, format, waited / 1000.0));
        }
    }
}
