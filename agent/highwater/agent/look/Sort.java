package highwater.agent.look;

/** What an object is to us, told by how the name of its class or of a superclass ends. So shading makes no difference. */
public enum Sort {
    CHANNEL(".channel.AbstractChannel"),
    CONTEXT(".channel.AbstractChannelHandlerContext"),
    PIPELINE(".channel.DefaultChannelPipeline"),
    OUTBOUND_BUFFER(".channel.ChannelOutboundBuffer"),
    EXECUTOR(".util.concurrent.SingleThreadEventExecutor"),
    WRITE_TASK("HandlerContext$WriteTask", "HandlerContext$AbstractWriteTask"),
    BUFFER(".buffer.ByteBuf"),
    FILE(".channel.DefaultFileRegion"),
    PROMISE(".channel.DefaultChannelPromise", ".channel.DefaultChannelProgressivePromise", ".channel.VoidChannelPromise"),
    WRITE_QUEUE(".channel.PendingWriteQueue"),
    BYTE_QUEUE(".channel.AbstractCoalescingBufferQueue", ".channel.CoalescingBufferQueue"),
    HTTP2_HANDLER(".http2.Http2ConnectionHandler"),
    CONTAINER("java.util.AbstractCollection", "java.util.AbstractMap", "java.util.Collections$SynchronizedCollection",
            "java.util.Collections$SynchronizedMap", "ConcurrentHashMap$KeySetView", ".CopyOnWriteArrayList",
            ".util.collection.IntObjectHashMap", ".util.internal.MpscLinkedQueue"),
    /** It leads to all the rest of the heap, and is part of no message. */
    BORDER("java.lang.Thread", "java.lang.Class", "java.lang.ClassLoader", "java.lang.Enum", "java.lang.ref.Reference",
            ".util.concurrent.AbstractEventExecutor", ".buffer.AbstractByteBufAllocator", ".http2.AbstractHttp2StreamChannel"),
    OTHER;

    private final String[] endings;

    Sort(String... endings) {
        this.endings = endings;
    }

    public static Sort of(Object object) {
        return object == null ? BORDER : Shape.of(object).sort;
    }

    static Sort named(String className) {
        for (Sort sort : values()) {
            for (String ending : sort.endings) {
                if (className.endsWith(ending)) {
                    return sort;
                }
            }
        }
        return OTHER;
    }
}
