package lesson11;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** A plain object on the heap, with no reference count. An encoder in the pipeline turns it into bytes. */
interface Invoice {
    /** The bytes that it takes in memory, and on the wire: from 0 to Integer.MAX_VALUE. */
    int size();

    /** What the encoder calls. The new buffer is the caller's, to write or to release. */
    ByteBuf encode(ByteBufAllocator allocator);
}
