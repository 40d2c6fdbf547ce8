package highwater.trial;

import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledDirectByteBuf;
import io.netty.buffer.UnpooledHeapByteBuf;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * An allocator that counts what is not yet released, and fails the test at a release too many. Its direct buffers are
 * on the heap underneath, so that no test waits for the collector.
 */
public final class Memory extends AbstractByteBufAllocator {
    private long buffers;
    private long bytes;

    public Memory() {
        super(true);
    }

    public long buffers() {
        return buffers;
    }

    /** The capacity of those buffers. */
    public long bytes() {
        return bytes;
    }

    /** A direct buffer that holds the text, a byte for each character. */
    public ByteBuf bufferOf(String text) {
        return directBuffer(text.length()).writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    /** As for Netty's default allocator, so a channel copies each heap buffer that is written to it. */
    @Override
    public boolean isDirectBufferPooled() {
        return true;
    }

    // Direct, as with Netty's default allocator. Without Unsafe, which a check turns off, these would be on the heap.
    @Override public ByteBuf buffer() { return directBuffer(); }
    @Override public ByteBuf buffer(int capacity) { return directBuffer(capacity); }
    @Override public ByteBuf buffer(int capacity, int maxCapacity) { return directBuffer(capacity, maxCapacity); }

    @Override
    protected ByteBuf newDirectBuffer(int capacity, int maxCapacity) {
        buffers++;
        return new Direct(this, capacity, maxCapacity);
    }

    @Override
    protected ByteBuf newHeapBuffer(int capacity, int maxCapacity) {
        buffers++;
        return new Heap(this, capacity, maxCapacity);
    }

    private boolean release(ByteBuf buffer, int count, BooleanSupplier really) {
        if (buffer.refCnt() < count) {
            StackTraceElement[] stack = new Throwable().getStackTrace();
            boolean isByBaseClass = Arrays.stream(stack).takeWhile(frame -> !Attempt.current().isAnswers(frame))
                    .anyMatch(frame -> frame.getClassName().endsWith(".SimpleChannelInboundHandler"));
            throw Attempt.current().fail(Failure.Kind.FAILED, """
                    A buffer was released once too often.
                    Whoever gets a buffer from write() or fireChannelRead() releases it, even if the write fails. So \
                    release only what you do not pass on, and retain what you pass on more than once."""
                    + (isByBaseClass ? " SimpleChannelInboundHandler releases each message when channelRead0 returns." : ""),
                    stack);
        }
        boolean isFreed = really.getAsBoolean();
        buffers -= isFreed ? 1 : 0;
        return isFreed;
    }

    private static final class Direct extends UnpooledDirectByteBuf {
        Direct(Memory memory, int capacity, int maxCapacity) {
            super(memory, capacity, maxCapacity);
        }

        @Override
        protected ByteBuffer allocateDirect(int capacity) {
            ((Memory) alloc()).bytes += capacity;
            return ByteBuffer.allocate(capacity);
        }

        @Override protected void freeDirect(ByteBuffer old) { ((Memory) alloc()).bytes -= old.capacity(); }
        @Override public boolean release() { return release(1); }
        @Override public boolean release(int count) { return ((Memory) alloc()).release(this, count, () -> super.release(count)); }
    }

    private static final class Heap extends UnpooledHeapByteBuf {
        Heap(Memory memory, int capacity, int maxCapacity) {
            super(memory, capacity, maxCapacity);
        }

        @Override
        protected byte[] allocateArray(int capacity) {
            ((Memory) alloc()).bytes += capacity;
            return new byte[capacity];
        }

        @Override protected void freeArray(byte[] old) { ((Memory) alloc()).bytes -= old.length; }
        @Override public boolean release() { return release(1); }
        @Override public boolean release(int count) { return ((Memory) alloc()).release(this, count, () -> super.release(count)); }
    }
}
