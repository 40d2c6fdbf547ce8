package highwater.agent.look;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;

/** The writes that handlers keep. Every channel is to be met before any is asked about. */
public final class Holdings {
    private static final int MOST_NAMES = 100;

    /** The buffers and promises in one collection. */
    private static final class Contents {
        final Load all = new Load();
        /** The elements with neither. They are weighed only in a queue. */
        final Load others = new Load();
        final Map<Object, Load> byPromisesChannel = new IdentityHashMap<>(2);
        final Scales scales = new Scales();
        Object firstChannel;
        boolean isShared;
        boolean isQueue;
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
            Contents one = new Contents();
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
        boolean isBacklog = contents.isQueue && !contents.isShared && Fields.number(Channels.outboundBuffer(channel), "unwritable") > 0;
        return isBacklog ? new Load().add(load).add(contents.others) : load.messages > 0 ? load : null;
    }

    /** Of one that is shared, a channel gets only the writes that have its promises. Null if it cannot be read. */
    private Load inCollection(Object channel, Object collection, boolean isOfQueues) {
        Contents contents = collections.get(collection);
        if (contents == null) {
            Contents fresh = new Contents();
            fresh.isQueue = collection instanceof Queue;
            List<Object> queues = new ArrayList<>();
            boolean[] hasElements = {false};
            if (!Containers.forEach(collection, element -> {
                hasElements[0] = true;
                if (isOfQueues) {
                    queues.add(Fields.get(element, "messagesQueue"));
                } else {
                    add(element, fresh);
                }
            })) {
                return null;
            }
            queues.forEach(queue -> Containers.forEach(queue, element -> add(element, fresh)));
            if (!hasElements[0]) {
                return fresh.all;
            }
            fresh.firstChannel = channel;
            fresh.isShared = isOfQueues;
            contents = fresh;
            collections.put(collection, contents);
        }
        contents.isShared |= contents.firstChannel != channel;
        return contents.isShared ? contents.byPromisesChannel.getOrDefault(channel, new Load()) : contents.all;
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
            contents.others.add(contents.isQueue ? contents.scales.weigh(element) : 0, 0);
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
