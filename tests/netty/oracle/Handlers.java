import highwater.rig.Reflect;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.PendingWriteQueue;
import io.netty.handler.flush.FlushConsolidationHandler;
import io.netty.handler.stream.ChunkedWriteHandler;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.handler.timeout.WriteTimeoutHandler;
import io.netty.handler.traffic.ChannelTrafficShapingHandler;
import io.netty.util.ReferenceCounted;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** The handlers that a scenario can name. */
final class Handlers {
    private Handlers() {}

    static ChannelHandler create(List<String> line, Transcript transcript) {
        long number = line.size() > 2 && line.get(2).matches("\\d+") ? Long.parseLong(line.get(2)) : 0;
        return switch (line.get(1)) {
            case "encoder" -> new Messages.Encoder();
            case "consolidate" -> new FlushConsolidationHandler((int) number, true);
            case "chunked" -> chunked(transcript);
            case "write-timeout" -> writeTimeout(number, transcript);
            case "idle" -> new IdleStateHandler(0, number, 0, TimeUnit.MILLISECONDS);
            case "shape" -> shaper(number, transcript);
            case "queue" -> new Queueing();
            case "swallow-flush" -> new ChannelOutboundHandlerAdapter() {
                @Override public void flush(ChannelHandlerContext context) {}
            };
            default -> throw new IllegalArgumentException("unknown handler " + line);
        };
    }

    // These three are Netty's own, but for noticing where the port is known to differ.

    private static ChannelHandler chunked(Transcript transcript) {
        ChannelHandler handler = new ChunkedWriteHandler() {
            @Override
            public void handlerRemoved(ChannelHandlerContext context) {
                if (!Reflect.<Collection<?>>get(this, "queue").isEmpty()) {
                    transcript.depart("a chunked handler is left with writes");
                }
            }
        };
        Reflect.set(handler, "queue", new ArrayDeque<Object>() {
            @Override
            public Object remove() {
                Object write = super.remove();
                if (Reflect.<ChannelPromise>get(write, "promise").isDone() && Reflect.get(write, "msg") instanceof ReferenceCounted) {
                    transcript.depart("a cancelled message leaks");
                }
                return write;
            }
        });
        return handler;
    }

    private static ChannelHandler writeTimeout(long milliseconds, Transcript transcript) {
        return new WriteTimeoutHandler(milliseconds, TimeUnit.MILLISECONDS) {
            private boolean lacksTimers;

            @Override
            public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) throws Exception {
                super.write(context, message, promise.isDone() ? promise : promise.unvoid().addListener(done -> {
                    boolean isOnLoop = context.executor() == context.channel().eventLoop();
                    if ((lacksTimers || isOnLoop) && !context.executor().inEventLoop()) {
                        transcript.depart("a write's timer is stopped from another thread");
                    }
                }));
            }

            @Override
            protected void writeTimedOut(ChannelHandlerContext context) throws Exception {
                lacksTimers = true;
                super.writeTimedOut(context);
            }

            @Override
            public void handlerRemoved(ChannelHandlerContext context) throws Exception {
                lacksTimers = true;
                super.handlerRemoved(context);
            }
        };
    }

    private static ChannelHandler shaper(long bytesPerSecond, Transcript transcript) {
        return new ChannelTrafficShapingHandler(bytesPerSecond, 0) {
            @Override
            public void handlerRemoved(ChannelHandlerContext context) throws Exception {
                if (!Reflect.<Collection<?>>get(this, "messagesQueue").isEmpty()) {
                    transcript.depart("a shaper is left with writes");
                } else if (!context.channel().config().isAutoRead() && !context.channel().eventLoop().inEventLoop()) {
                    transcript.depart("auto-read is set from another thread");
                }
                super.handlerRemoved(context);
            }
        };
    }

    static final class Queueing extends ChannelOutboundHandlerAdapter {
        private ChannelHandlerContext context;
        private PendingWriteQueue queue;

        void drain() {
            if (context.executor().inEventLoop()) {
                if (!queue.isEmpty()) {
                    queue.removeAndWriteAll();
                    context.flush();
                }
                return;
            }
            try {
                context.executor().execute(this::drain);
            } catch (RejectedExecutionException e) {
                context.voidPromise().tryFailure(e);
            }
        }

        @Override
        public void handlerAdded(ChannelHandlerContext added) {
            context = added;
            queue = new PendingWriteQueue(added);
        }

        @Override public void write(ChannelHandlerContext unused, Object message, ChannelPromise promise) { queue.add(message, promise); }
        @Override public void handlerRemoved(ChannelHandlerContext unused) { queue.removeAndFailAll(new ClosedChannelException()); }
    }
}
