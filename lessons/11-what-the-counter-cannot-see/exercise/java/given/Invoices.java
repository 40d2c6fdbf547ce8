package lesson11;

/** A cursor. An invoice takes no memory until it is fetched, and can be fetched only once. */
interface Invoices {
    /** The bytes of invoices that one client may keep in memory. */
    int BUDGET = 20_000;

    boolean hasNext();

    Invoice next();
}
