package lesson19;

import io.netty.buffer.ByteBuf;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Where the shop's data comes from. None of it is at fault. Each buffer that it gives is yours, to write or release. */
interface Backend {
    /** A database cursor. A product takes no memory until it is fetched, and can be fetched only once. */
    interface Products {
        boolean hasNext();

        ByteBuf next();
    }

    /** One customer's orders, oldest first. Each call of get makes a new buffer. */
    interface Orders {
        int count();

        ByteBuf get(int index);
    }

    /** A subscription at a message broker, which keeps on its disk the scans that it has not delivered yet. */
    interface Scans {
        /** The broker calls the consumer on the event loop, and never from inside one of these methods. */
        void subscribe(Consumer<ByteBuf> consumer);

        void setPaused(boolean isPaused);

        void cancel();
    }

    /** It answers from memory. */
    interface Warehouse {
        ByteBuf stockOf(String article);
    }

    interface Payments {
        /** A thread of the bank's client completes the future. It never fails: a refusal has a receipt too. */
        CompletableFuture<ByteBuf> charge(String basket);
    }

    /** It answers from memory. */
    interface Archive {
        ByteBuf invoice(String number);
    }
}
