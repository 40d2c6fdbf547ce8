package highwater.agent.look;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.util.ArrayList;
import java.util.List;

/** Where a channel keeps what, in each release and transport. */
public final class Channels {
    private static final int EPOLLOUT = 4;
    private static final int MOST_HANDLERS = 1_000;

    private Channels() {}

    /** The channel that a part of one belongs to, or null. */
    public static Object ownerOf(Object part) {
        switch (Sort.of(part)) {
            case CHANNEL:
                return part;
            case CONTEXT:
                return ownerOf(Fields.get(part, "pipeline"));
            case PIPELINE:
            case OUTBOUND_BUFFER:
            case PROMISE:
                return ownerOf(Fields.get(part, "channel"));
            default:
                return null;
        }
    }

    /** Null once it is closed. */
    public static Object outboundBuffer(Object channel) {
        return Fields.get(channel, "unsafe", "outboundBuffer");
    }

    public static long mark(Object channel, boolean isHigh) {
        Object config = Fields.get(channel, "config");
        Object both = Fields.get(config, "writeBufferWaterMark");
        return both != null ? Fields.number(both, isHigh ? "high" : "low")
                : Fields.number(config, isHigh ? "writeBufferHighWaterMark" : "writeBufferLowWaterMark");
    }

    public static boolean readsByItself(Object channel) {
        return Fields.number(Fields.get(channel, "config"), "autoRead") != 0;
    }

    public static boolean listens(Object channel) {
        Class<?> type = channel.getClass();
        while (type != null && !type.getName().endsWith("ServerSocketChannel") && !type.getName().endsWith("ServerChannel")) {
            type = type.getSuperclass();
        }
        return type != null;
    }

    /** Null for a transport that we do not know. */
    public static Boolean wantsToWrite(Object channel) {
        Object registration = Fields.get(channel, "registration");
        Object key = Fields.has(channel, "selectionKey") ? Fields.get(channel, "selectionKey")
                : Fields.get(Fields.has(registration, "registration") ? Fields.get(registration, "registration") : registration, "key");
        if (key instanceof SelectionKey) {
            try {
                return ((SelectionKey) key).isValid() && (((SelectionKey) key).interestOps() & SelectionKey.OP_WRITE) != 0;
            } catch (CancelledKeyException justClosed) {
                return false;
            }
        }
        long flags = Fields.has(channel, "flags") ? Fields.number(channel, "flags") : Fields.number(Fields.get(channel, "ops"), "value");
        return flags >= 0 && Fields.nameOf(channel).contains("Epoll") ? Boolean.valueOf((flags & EPOLLOUT) != 0) : null;
    }

    /** From head to tail. */
    public static List<Object> contextsOf(Object channel) {
        List<Object> contexts = new ArrayList<>();
        Object context = Fields.get(channel, "pipeline", "head");
        for (; context != null && contexts.size() < MOST_HANDLERS; context = Fields.get(context, "next")) {
            contexts.add(context);
        }
        return contexts;
    }

    public static String handlerName(Object context) {
        Object handler = Fields.get(context, "handler");
        return handler != null ? Fields.nameOf(handler) : Fields.nameOf(context).endsWith("HeadContext") ? "head" : "tail";
    }

    public static Object executorOf(Object context) {
        Object own = Fields.firstOf(context, "executor", "childExecutor");
        return own != null ? own : Fields.get(ownerOf(context), "eventLoop");
    }

    public static String local(Object channel) {
        return address(channel, "localAddress", "local");
    }

    public static String remote(Object channel) {
        return address(channel, "remoteAddress", "remote");
    }

    /** Netty fills in its own field only when somebody asks. */
    private static String address(Object channel, String name, String nativeName) {
        Object address = Fields.firstOf(channel, name, nativeName);
        address = address != null ? address : Fields.get(channel, "ch", name);
        if (address instanceof InetSocketAddress && ((InetSocketAddress) address).getAddress() != null) {
            return inWords(((InetSocketAddress) address).getAddress(), ((InetSocketAddress) address).getPort());
        }
        Object path = Fields.get(address, "socketPath");
        return path instanceof String ? (String) path : "";
    }

    static String inWords(InetAddress host, int port) {
        String number = host.getHostAddress();
        return (host instanceof Inet6Address ? '[' + number.split("%")[0] + ']' : number) + ':' + port;
    }
}
