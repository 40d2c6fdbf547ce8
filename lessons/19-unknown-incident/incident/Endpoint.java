package lesson19;

/** Each is named as its handler in Shop.java. */
enum Endpoint {
    CatalogueExport("a partner", "product", 1_000),
    PriceBoard("a branch's screen", "price list", 5_000),
    PhotoUpload("a seller", "photo", 5_000),
    StockQuery("a till", "answer", 40),
    ParcelTracking("a carrier", "scan", 1_000),
    Checkout("a customer at the checkout", "receipt", 200),
    OrderHistory("a customer's app", "order", 20_000),
    InvoiceDownload("an accountant", "invoice", 200_000);

    final String client;
    /** What one of its lines is called. */
    final String item;
    final int lineSize;

    Endpoint(String client, String item, int lineSize) {
        this.client = client;
        this.item = item;
        this.lineSize = lineSize;
    }
}
