package lesson09;

import io.netty.buffer.ByteBuf;

/** A database cursor. A row takes no memory until it is fetched, and can be fetched only once. */
interface Rows {
    boolean hasNext();

    /** The next row, of 1,000 bytes. The buffer is yours, to write or to release. */
    ByteBuf next();
}
