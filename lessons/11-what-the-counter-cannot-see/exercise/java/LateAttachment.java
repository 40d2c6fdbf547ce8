package lesson11;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.stream.ChunkedInput;
import io.netty.handler.stream.ChunkedWriteHandler;

/** A stream from another service, which has nothing to give until it ends. */
final class LateAttachment implements ChunkedInput<ByteBuf> {
    private final ChunkedWriteHandler chunked = new ChunkedWriteHandler();
    private boolean hasEnded;

    /** Adds a ChunkedWriteHandler next to the head, and writes straight to it. */
    void writeTo(ChannelPipeline pipeline) {
        ChannelHandlerContext above = pipeline.firstContext();
        pipeline.addFirst("chunked", chunked);
        above.writeAndFlush(this);
    }

    void end() {
        hasEnded = true;
        chunked.resumeTransfer();
    }

    @Override public boolean isEndOfInput() { return hasEnded; }
    @Override public ByteBuf readChunk(ByteBufAllocator allocator) { return null; }
    @Override @Deprecated public ByteBuf readChunk(ChannelHandlerContext ctx) { return null; }
    @Override public long length() { return -1; }
    @Override public long progress() { return 0; }
    @Override public void close() {}
}
