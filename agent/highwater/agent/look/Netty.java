package highwater.agent.look;

import highwater.agent.trace.Teller;
import java.net.URL;
import java.security.CodeSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One copy of Netty in the JVM, and its settings. */
public final class Netty {
    private static final String CHANNEL = "channel.AbstractChannel";
    private static final Pattern JAR = Pattern.compile("netty-(?:transport|all)-(4\\.\\d+\\.\\d+)");
    private static final ClassValue<Netty> COPIES = new ClassValue<Netty>() {
        @Override
        protected Netty computeValue(Class<?> type) {
            return Sort.named(type.getName()) == Sort.CHANNEL ? new Netty(type) : get(type.getSuperclass());
        }
    };

    private final Class<?> channelClass;
    private final String prefix;
    private final Map<String, Long> constants = new ConcurrentHashMap<>();

    private Netty(Class<?> channelClass) {
        this.channelClass = channelClass;
        prefix = channelClass.getName().substring(0, channelClass.getName().length() - CHANNEL.length());
    }

    public static Netty of(Object channel) {
        return COPIES.get(channel.getClass());
    }

    /** Empty unless the names of the jars give one version for all these channels. */
    public static String versionOf(List<Object> channels) {
        Set<String> versions = channels.stream().map(Netty::of).distinct().map(Netty::version).collect(Collectors.toSet());
        return versions.size() == 1 ? versions.iterator().next() : "";
    }

    private String version() {
        CodeSource source = channelClass.getProtectionDomain().getCodeSource();
        URL jar = source != null ? source.getLocation() : null;
        Matcher name = JAR.matcher(jar != null ? jar.getPath() : "");
        return name.find() ? name.group(1) : "";
    }

    boolean declares(Class<?> type) {
        return type.getName().startsWith(prefix);
    }

    /** Zero in the early releases, which have none. */
    long entryOverhead() {
        return Math.max(constant("channel.ChannelOutboundBuffer", "CHANNEL_OUTBOUND_BUFFER_ENTRY_OVERHEAD"), 0);
    }

    long taskOverhead() {
        String context = "channel.AbstractChannelHandlerContext";
        return Math.max(Math.max(constant(context + "$WriteTask", "WRITE_TASK_OVERHEAD"),
                constant(context + "$AbstractWriteTask", "WRITE_TASK_OVERHEAD")), 0);
    }

    public long memoryLimit() {
        long own = constant("util.internal.PlatformDependent", "DIRECT_MEMORY_LIMIT");
        return own > 0 ? own : constant("util.internal.PlatformDependent", "MAX_DIRECT_MEMORY");
    }

    private long constant(String className, String name) {
        return constants.computeIfAbsent(className + '.' + name, key -> {
            try {
                Class<?> type = Class.forName(prefix + className, false, channelClass.getClassLoader());
                return Fields.asNumber(Fields.read(Shape.ofClass(type).constants.get(name), null));
            } catch (ClassNotFoundException | LinkageError notInThisRelease) {
                return Teller.UNKNOWN;
            }
        });
    }
}
