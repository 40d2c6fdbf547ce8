package highwater.agent.look;

import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The writes that handlers keep. Every channel is to be met before any is asked about. */
public final class Holdings {
    private static final int MOST_NAMES = 100;
    private static final int FIRST_FEW = 256;

    /** The buffers and promises in one collection. */
    private static final class Contents {
        final Load all = new Load();
        /** The elements with neither. */
        final Load others = new Load();
        final Map<Object, Load> byPromisesChannel = new IdentityHashMap<>(2);
        final Scales scales = new Scales();
        final Object firstChannel;
        boolean isShared;
        /** It is a queue, and its channel is unwritable. */
        boolean weighsOthers;

        Contents(Object firstChannel) {
            this.firstChannel = firstChannel;
        }
    }

    private final Map<Object, Contents> collections = new IdentityHashMap<>();
    private final Set<String> notLookedInto = new TreeSet<>();

    /** Finds out which collections several channels have in common. */
    public void meet(Object channel) {
        for (Object context : Channels.contextsOf(channel)) {
            of(channel, Fields.get(context, "handler"));
        }
    }

    /** The handlers with fields that lead further than we go. */
    public Set<String> notLookedInto() {
        return notLookedInto;
    }

    /** By the name of the field, or of the HTTP/2 stream. */
    Map<String, Load> of(Object channel, Object handler) {
        Map<String, Load> shares = new LinkedHashMap<>();
        if (handler == null) {
            return shares;
        }
        if (Sort.of(handler) == Sort.HTTP2_HANDLER) {
            CountedQueues.addStreams(handler, shares);
        }
        for (Field field : Shape.of(handler).references) {
            Object value = Fields.read(field, handler);
            Load load = value == null ? null : Netty.of(channel).declares(field.getDeclaringClass())
                    ? inNettysField(channel, handler, field.getName(), value) : inUsersField(channel, handler, value);
            if (load != null && load.messages > 0) {
                shares.put(field.getName(), load);
            }
        }
        return shares;
    }

    /** The others hold what was read, or nothing. */
    private Load inNettysField(Object channel, Object handler, String name, Object value) {
        if (name.equals("messagesQueue") || name.equals("channelQueues") || (name.equals("queue") && Fields.has(handler, "ctx"))) {
            return inCollection(channel, value, name.equals("channelQueues"));
        }
        if (name.equals("currentWrite")) {
            Contents one = new Contents(channel);
            add(value, one);
            return one.all;
        }
        if (name.equals("outboundHandler")) {
            return of(channel, value).values().stream().reduce(new Load(), Load::add);
        }
        return CountedQueues.loadOf(value);
    }

    private Load inUsersField(Object channel, Object handler, Object value) {
        Sort sort = Sort.of(value);
        Load load = sort == Sort.CONTAINER ? inUsersCollection(channel, value) : CountedQueues.loadOf(value);
        boolean mayHoldMore = sort == Sort.CONTAINER || sort == Sort.BUFFER
                || (sort == Sort.OTHER && !value.getClass().isArray() && !value.getClass().getName().startsWith("java.")
                        && !Netty.of(channel).declares(value.getClass()));
        if (load == null && mayHoldMore && notLookedInto.size() < MOST_NAMES) {
            notLookedInto.add(Fields.nameOf(handler));
        }
        return load;
    }

    /** Other things than buffers are taken for writes only in a channel's own queue, and only while it is unwritable. */
    private Load inUsersCollection(Object channel, Object collection) {
        Load load = inCollection(channel, collection, false);
        Contents contents = collections.get(collection);
        if (contents == null || contents.others.messages == 0) {
            return load;
        }
        boolean isBacklog = contents.weighsOthers && !contents.isShared;
        return isBacklog ? new Load().add(load).add(contents.others) : load.messages > 0 ? load : null;
    }

    /** Of one that is shared, a channel gets only the writes that have its promises. Null if it cannot be read. */
    private Load inCollection(Object channel, Object collection, boolean isOfQueues) {
        Contents contents = collections.get(collection);
        if (contents == null) {
            contents = contentsOf(channel, collection, isOfQueues);
            if (contents == null || contents.all.messages + contents.others.messages == 0) {
                return contents != null ? contents.all : null;
            }
            collections.put(collection, contents);
        }
        contents.isShared |= contents.firstChannel != channel;
        return contents.isShared ? contents.byPromisesChannel.getOrDefault(channel, new Load()) : contents.all;
    }

    /** A handler may point at a cache of millions, so its first few elements decide whether to go on. */
    private static Contents contentsOf(Object channel, Object collection, boolean isOfQueues) {
        Contents few = new Contents(channel);
        if (!Containers.forEachUpTo(FIRST_FEW, collection, element -> add(element, few))) {
            return null;
        }
        Contents contents = new Contents(channel);
        contents.isShared = isOfQueues;
        contents.weighsOthers = collection instanceof Queue && Fields.number(Channels.outboundBuffer(channel), "unwritable") > 0;
        Consumer<Object> addWrite = write -> add(write, contents);
        if (isOfQueues) {
            Containers.forEach(collection, holder -> Containers.forEach(Fields.get(holder, "messagesQueue"), addWrite));
        } else if (few.all.messages > 0 || contents.weighsOthers) {
            Containers.forEach(collection, addWrite);
        } else {
            return few;
        }
        return contents;
    }

    /** An element counts if it is a buffer, or has a buffer or a promise in a field. */
    private static void add(Object element, Contents contents) {
        Object message = Sort.of(element) == Sort.BUFFER || Sort.of(element) == Sort.FILE ? element : null;
        Object promise = null;
        if (Sort.of(element) == Sort.OTHER || element instanceof Object[]) {
            for (Object part : Scales.partsOf(element)) {
                message = Sort.of(part) == Sort.BUFFER || Sort.of(part) == Sort.FILE ? part : message;
                promise = Sort.of(part) == Sort.PROMISE ? part : promise;
            }
        }
        if (message == null && promise == null) {
            contents.others.add(contents.weighsOthers ? contents.scales.weigh(element) : 0, 0);
            return;
        }
        message = message != null ? message : Fields.firstOf(element, "msg", "toSend");
        long bytes = contents.scales.weigh(message != null ? message : element);
        contents.all.add(bytes, 0);
        if (promise != null) {
            contents.byPromisesChannel.computeIfAbsent(Channels.ownerOf(promise), channel -> new Load()).add(bytes, 0);
        }
    }
}
