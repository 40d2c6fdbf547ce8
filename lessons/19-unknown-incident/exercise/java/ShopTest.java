package lesson19;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Test;
import highwater.trial.Trial;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.handler.codec.LineBasedFrameDecoder;
import io.netty.handler.codec.string.StringDecoder;

/** A test's name and its steps say what the clients do, and never what could be wrong. */
final class ShopTest {
    private final Trial trial = new Trial("go on when Netty or the backend calls you");

    @Test
    void aPartnerFetchesTheCatalogue() {
        int count = anyBetween(30, 40);
        Source products = source("product", 1000);
        Client partner = new Client(trial, "the partner", products, exportOf(products, count));
        partner.expectTheRestAtTheSource(count);
        staySilent(partner);
        partner.readsAll();
        partner.expectReceived(count);
    }

    @Test
    void twoScreensShowThePrices() {
        int count = anyBetween(20, 25);
        Source lists = source("price list", 1000);
        Shop.PriceBoard board = new Shop.PriceBoard(trial.loop());
        Client quick = new Client(trial, "the quick screen", lists, board);
        Client slow = new Client(trial, "the slow screen", lists, board);
        trial.step("the pricing thread publishes " + count + " lists, and only the quick screen reads");
        while (lists.made < count) {
            publish(board, lists, quick);
        }
        slow.expectLittleHeld(count);
        staySilent(slow);
        slow.readsAll();
        trial.step("the pricing thread publishes one more list");
        publish(board, lists, quick);
        expectThat(slow.connection.sentText().endsWith(lists.textOf(count)), "The slow screen has caught up, and did not "
                + "get the next price list.\nA screen may miss a list only while it is behind.");
        quick.expectReceived(count + 1);
    }

    @Test
    void aSellerUploadsPhotos() {
        int count = anyBetween(20, 30);
        Source photos = source("photo", 1000);
        Client store = new Client(trial, "the image store", photos);
        Client seller = new Client(trial, "the seller", photos, new Shop.PhotoUpload(store.connection.channel));
        readInSmallPieces(seller.connection);
        trial.step("the seller sends " + count + " photos, and the image store reads nothing");
        while (photos.made < count) {
            seller.sends(photos.nextText());
        }
        store.expectLittleHeld(count);
        staySilent(store);
        seller.expectOpen();
        store.readsAll();
        store.expectResumed(seller.connection.channel.config().isAutoRead(), "the seller");
        store.expectReceived(count);
    }

    @Test
    void theImageStoreReplies() {
        int count = anyBetween(10, 15);
        Source photos = source("photo", 1000);
        Client store = new Client(trial, "the image store", photos);
        Client seller = new Client(trial, "the seller", photos, new Shop.PhotoUpload(store.connection.channel));
        trial.step("the seller sends " + count + " photos, and the image store reads nothing");
        while (photos.made < count) {
            seller.sends(photos.nextText());
        }
        trial.step("the image store replies, and will read on once the shop has taken the reply");
        store.sends("stored\n");
        expectThat(store.connection.socket.unread == 0, "The image store waits for the shop to read its reply, and the shop "
                + "waits for the store to read photos.\nNeither will ever go on, which breaks the first promise. Pause only the "
                + "channel that the photos come from, and keep reading from the store.");
        store.readsAll();
        store.expectReceived(count);
    }

    @Test
    void aSellerLeaves() {
        Source photos = source("photo", 1000);
        Client store = new Client(trial, "the image store", photos);
        Client seller = new Client(trial, "the seller", photos, new Shop.PhotoUpload(store.connection.channel));
        trial.step("the seller sends 5 photos");
        while (photos.made < 5) {
            seller.sends(photos.nextText());
        }
        seller.resets();
        store.readsAll();
        store.expectReceived(5);
        store.expectHungUp();
    }

    @Test
    void theImageStoreGoesDown() {
        Source photos = source("photo", 1000);
        Client store = new Client(trial, "the image store", photos);
        Client seller = new Client(trial, "the seller", photos, new Shop.PhotoUpload(store.connection.channel));
        store.resets();
        expectThat(!seller.connection.channel.isOpen(), "The image store has gone, and the seller is still connected.\n"
                + "Its photos would be lost without a word, so the shop must hang up.");
    }

    @Test
    void aTillAsksWhatIsInStock() {
        Source answers = source("answer", 40);
        Client till = takingRequests("the till", answers, new Shop.StockQuery(article -> answers.makeNext()));
        int asked = 0;
        for (int atOnce : new int[] {anyBetween(2, 5), 1, anyBetween(17, 23)}) {
            trial.step("the till asks about " + (atOnce == 1 ? "an article" : atOnce + " articles"));
            till.sends("article\n".repeat(atOnce));
            asked += atOnce;
            till.readsAll();
            till.expectReceived(asked);
        }
    }

    @Test
    void aTillTakesInventory() {
        int count = anyBetween(20, 30);
        Source answers = source("answer", 1000);
        Client till = takingRequests("the till", answers, new Shop.StockQuery(article -> answers.makeNext()));
        readInSmallPieces(till.connection);
        trial.step("the till asks about " + count + " articles, one after another, and reads nothing");
        for (int asked = 0; asked < count; asked++) {
            till.sends("article".repeat(140) + "\n");
        }
        till.expectTheRestAtTheSource(count);
        staySilent(till);
        till.readsAll();
        till.expectReceived(count);
    }

    @Test
    void aCarrierFollowsItsParcels() {
        int count = anyBetween(30, 40);
        Source scans = source("scan", 1000);
        Broker broker = new Broker(trial, scans, count);
        Client carrier = new Client(trial, "the carrier", scans, new Shop.ParcelTracking(broker));
        trial.step("the broker has " + count + " scans to deliver, and the carrier reads nothing");
        broker.deliver();
        carrier.expectTheRestAtTheSource(count);
        staySilent(carrier);
        do {
            carrier.readsAll();
        } while (broker.deliver());
        carrier.expectResumed(!broker.isPaused, "the broker");
        carrier.expectReceived(count);
    }

    @Test
    void aPartnerAndACarrierLeave() {
        Source products = source("product", 1000);
        Client partner = new Client(trial, "the partner", products, exportOf(products, 100));
        int fetched = products.made;
        partner.resets();
        expectThat(products.made == fetched, "Products were fetched for a partner that has gone.\n"
                + "Ask isWritable() before each fetch: it is false once the channel is closed.");

        Source scans = source("scan", 1000);
        Broker broker = new Broker(trial, scans, 20);
        Client carrier = new Client(trial, "the carrier", scans, new Shop.ParcelTracking(broker));
        broker.deliver();
        carrier.resets();
        expectThat(!broker.isSubscribed(), "The carrier has gone, and the shop is still subscribed to its scans.\n"
                + "A client that has gone must cost nothing more.");
        carrier.expectAllReleased();
    }

    @Test
    void aCustomerPays() {
        Source receipts = source("receipt", anyBetween(5000, 6000));
        Bank bank = new Bank(trial, receipts);
        Client customer = takingRequests("the customer", receipts, new Shop.Checkout(bank));
        trial.step("the customer sends a basket");
        customer.sends("basket\n");
        bank.answer();
        customer.readsAll();
        customer.expectReceived(1);
        customer.expectHungUp();
    }

    @Test
    void anAppListsItsOrders() {
        int count = anyBetween(12, 16);
        Source orders = source("order", anyBetween(2100, 3000));
        Client app = new Client(trial, "the app", orders, historyOf(orders, count));
        app.expectLittleHeld(count);
        staySilent(app);
        app.readsAll();
        app.expectReceived(count);
    }

    @Test
    void anAppListsManySmallOrders() {
        int count = anyBetween(140, 160);
        Source orders = source("order", 20);
        Client app = new Client(trial, "the app", orders, historyOf(orders, count));
        app.readsAll();
        app.expectReceived(count);
    }

    @Test
    void aCustomerDownloadsAnInvoice() {
        Source invoices = source("invoice", anyBetween(10_000, 20_000));
        Client customer = takingRequests("the customer", invoices, new Shop.InvoiceDownload(number -> invoices.makeNext()));
        trial.step("the customer asks for an invoice");
        customer.sends("invoice\n");
        if (customer.connection.channel.isOpen()) {
            staySilent(customer);
        }
        customer.readsAll();
        customer.expectReceived(1);
        customer.expectHungUp();
    }

    private Source source(String item, int size) {
        return new Source(trial.memory, item, size);
    }

    private Client takingRequests(String who, Source answers, ChannelHandler handler) {
        return new Client(trial, who, answers, new LineBasedFrameDecoder(1000), new StringDecoder(), handler);
    }

    private static ChannelHandler exportOf(Source products, int count) {
        return new Shop.CatalogueExport(new Backend.Products() {
            @Override public boolean hasNext() { return products.made < count; }
            @Override public ByteBuf next() { return products.makeNext(); }
        });
    }

    private static ChannelHandler historyOf(Source orders, int count) {
        return new Shop.OrderHistory(new Backend.Orders() {
            @Override public int count() { return count; }
            @Override public ByteBuf get(int index) { return orders.make(index); }
        });
    }

    /** So that what one read brings in is about one message. */
    private static void readInSmallPieces(Connection connection) {
        connection.channel.config().setRecvByteBufAllocator(new FixedRecvByteBufAllocator(1000));
    }

    private void publish(Shop.PriceBoard board, Source lists, Client reader) {
        trial.onThread("pricing", () -> board.publish(lists.makeNext()));
        trial.readToTheEnd(reader.connection);
    }

    private void staySilent(Client client) {
        trial.letMonthsPass("nothing is read");
        client.expectOpen();
    }
}
