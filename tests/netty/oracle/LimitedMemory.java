import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledDirectByteBuf;

/** An allocator with a scenario's limit, which counts each buffer where Netty's would count whole arenas. */
final class LimitedMemory extends AbstractByteBufAllocator {
    private final long limit;
    private final Transcript transcript;
    private long used;

    LimitedMemory(long limit, Transcript transcript) {
        super(true);
        this.limit = limit;
        this.transcript = transcript;
    }

    long used() {
        return used;
    }

    boolean take(long bytes) {
        if (bytes > limit - used) {
            transcript.event("out-of-memory bytes=" + bytes);
            return false;
        }
        used += bytes;
        return true;
    }

    void giveBack(long bytes) {
        used -= bytes;
    }

    @Override
    protected ByteBuf newDirectBuffer(int size, int most) {
        if (!take(size)) {
            throw new OutOfMemoryError();
        }
        return new UnpooledDirectByteBuf(this, size, most) {
            @Override protected void deallocate() { giveBack(size); }
        };
    }

    @Override protected ByteBuf newHeapBuffer(int size, int most) { return Unpooled.buffer(size, most); }
    // Like the pooled allocator, on a JVM that lets Netty use Unsafe.
    @Override public boolean isDirectBufferPooled() { return true; }
    @Override public ByteBuf ioBuffer(int size) { return directBuffer(size); }
}
