import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.PendingWriteQueue;
import io.netty.handler.codec.MessageToMessageEncoder;
import io.netty.handler.stream.ChunkedInput;
import io.netty.handler.stream.ChunkedWriteHandler;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.handler.traffic.ChannelTrafficShapingHandler;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The handlers and messages that a script can name. parts.hpp has the same for the port. */
final class Parts {
    private Parts() {}

    static ChannelHandler handler(String kind, long[] n) {
        return switch (kind) {
            case "split" -> new Splitter((int) n[0]);
            case "hold" -> new Holder();
            case "chunked" -> new ChunkedWriteHandler();
            case "idle" -> new IdleStateHandler(n[3] != 0, n[0], n[1], n[2], TimeUnit.MILLISECONDS);
            case "shape" -> {
                ChannelTrafficShapingHandler shaper = new ChannelTrafficShapingHandler(n[0], 0, n[1], n[2]);
                shaper.setMaxWriteDelay(n[3]);
                shaper.setMaxWriteSize(n[4]);
                yield shaper;
            }
            default -> throw new IllegalArgumentException(kind);
        };
    }

    static Object message(int id, String kind, long[] n, Runnable released) throws IOException {
        boolean isPlain = kind.equals("heap") || kind.equals("file");
        List<String> source = kind.equals("composite-slice") ? List.of("composite", n[0] + "+" + n[0] + "+" + n[0])
                : List.of(isPlain ? kind : "direct", Long.toString(n[0]));
        Object whole = Messages.create(id, source, released);
        // A view that is not retained takes over the one reference to its buffer.
        return switch (kind) {
            case "slice", "composite-slice" -> ((ByteBuf) whole).slice((int) n[1], (int) n[2]);
            case "duplicate" -> ((ByteBuf) whole).skipBytes((int) n[1]).duplicate();
            case "stream" -> new Stream((ByteBuf) whole, (int) n[1]);
            default -> whole;
        };
    }

    /** Cuts a buffer into slices. It throws after the second of a buffer whose size ends in 13. */
    static final class Splitter extends MessageToMessageEncoder<ByteBuf> {
        private final int most;

        Splitter(int most) {
            this.most = most;
        }

        @Override
        protected void encode(ChannelHandlerContext context, ByteBuf buffer, List<Object> out) {
            boolean isUnlucky = buffer.readableBytes() % 100 == 13;
            while (buffer.isReadable()) {
                out.add(buffer.readRetainedSlice(Math.min(most, buffer.readableBytes())));
                if (isUnlucky && out.size() == 2) {
                    throw new IllegalStateException("unlucky");
                }
            }
        }
    }

    /** Keeps every write until it is told otherwise, or removed. */
    static final class Holder extends ChannelDuplexHandler {
        PendingWriteQueue queue;

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            queue = new PendingWriteQueue(context);
        }

        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            queue.add(message, promise);
        }

        @Override
        public void handlerRemoved(ChannelHandlerContext context) {
            if (context.channel().isOpen()) {
                queue.removeAndWriteAll();
            } else {
                queue.removeAndFailAll(new ClosedChannelException());
            }
        }
    }

    /** Gives copies, so its buffer is released exactly when it is closed. */
    private static final class Stream implements ChunkedInput<ByteBuf> {
        private final ByteBuf bytes;
        private final int chunkSize;

        Stream(ByteBuf bytes, int chunkSize) {
            this.bytes = bytes;
            this.chunkSize = chunkSize;
        }

        @Override
        public ByteBuf readChunk(ByteBufAllocator allocator) {
            int size = Math.min(chunkSize, bytes.readableBytes());
            return size == 0 ? null : allocator.directBuffer(size).writeBytes(bytes, size);
        }

        @Override
        public void close() {
            if (bytes.refCnt() > 0) {
                bytes.release();
            }
        }

        @Deprecated @Override public ByteBuf readChunk(ChannelHandlerContext context) { return readChunk(context.alloc()); }
        @Override public boolean isEndOfInput() { return !bytes.isReadable(); }
        @Override public long length() { return bytes.writerIndex(); }
        @Override public long progress() { return bytes.readerIndex(); }
    }
}
