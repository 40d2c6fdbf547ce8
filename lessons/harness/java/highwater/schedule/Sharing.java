package highwater.schedule;

import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelOutboundInvoker;
import io.netty.util.concurrent.EventExecutor;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How threads can share an object of some class, which decides what a call of its methods means to the scheduler. */
enum Sharing {
    /** Nothing that another thread could notice; or a class that has switch points of its own. */
    NONE,
    NETTY,
    THREAD,
    THREAD_SAFE,
    /** Each of its methods takes the object's own monitor. */
    SYNCHRONIZED,
    /** A collection that is not thread-safe. */
    UNGUARDED,
    UNSUPPORTED;

    private static final Pattern BLOCKS_UNSEEN = Pattern.compile("java\\.util\\.concurrent\\.(locks\\..*|CyclicBarrier"
            + "|Phaser|Exchanger|SynchronousQueue|LinkedTransferQueue|DelayQueue)");
    private static final Pattern IS_THREAD_SAFE = Pattern.compile("java\\.util\\.concurrent\\.(?!TimeUnit).*"
            + "|java\\.lang\\.invoke\\.VarHandle|.*\\.jctools\\..*|java\\.util\\.Collections\\$SetFromMap");
    private static final Pattern IS_SYNCHRONIZED = Pattern.compile("java\\.util\\.(Collections\\$Synchronized.*|Vector|Hashtable)");
    private static final Pattern CHANGES =
            Pattern.compile("(add|offer|put|push|poll|pop|remove|retain|replace|set|sort|clear|compute|merge).*");
    private static final ClassValue<Sharing> BY_CLASS = new ClassValue<>() {
        @Override
        protected Sharing computeValue(Class<?> type) {
            return classify(type);
        }
    };

    static Sharing of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    static boolean changesACollection(String method) {
        return CHANGES.matcher(method).matches();
    }

    private static Sharing classify(Class<?> type) {
        if (isAny(type, TurnLock.class, TurnCondition.class)) {
            return NONE;
        }
        if (isAny(type, ChannelOutboundInvoker.class, EventExecutor.class, ChannelOutboundBuffer.class)) {
            return NETTY;
        }
        if (isAny(type, Thread.class)) {
            return THREAD;
        }
        if (descendsFrom(type, BLOCKS_UNSEEN)) {
            return UNSUPPORTED;
        }
        if (isAny(type, Future.class) || descendsFrom(type, IS_THREAD_SAFE)) {
            return THREAD_SAFE;
        }
        if (descendsFrom(type, IS_SYNCHRONIZED)) {
            return SYNCHRONIZED;
        }
        if (!isAny(type, Collection.class, Map.class)) {
            return NONE;
        }
        return type.getPackageName().equals("java.util") ? UNGUARDED : THREAD_SAFE;  // Of other collections nothing is known.
    }

    private static boolean isAny(Class<?> type, Class<?>... bases) {
        return Stream.of(bases).anyMatch(base -> base.isAssignableFrom(type));
    }

    private static boolean descendsFrom(Class<?> type, Pattern names) {
        return type != null && (names.matcher(type.getName()).matches() || descendsFrom(type.getSuperclass(), names));
    }
}
