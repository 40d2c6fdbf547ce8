package highwater.agent.look;

import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** One channel as it stands, read while its loop runs on; and the statements of a checkpoint that say so. */
public final class Glance {
    private static final int MOST_SHARES = 20;

    private final Object channel;
    private final Object buffer;
    private final long pending;
    private final long unwritable;
    private final Queued.Share queued;
    private final Entries entries;
    private final List<Object> contexts;
    private final List<Map<String, Load>> shares = new ArrayList<>();
    private final Load inHandlers = new Load();
    private final Load hidden;
    private final boolean isSteady;

    public Glance(Object channel, Queued tasks, Holdings holdings) {
        this.channel = channel;
        buffer = Channels.outboundBuffer(channel);
        pending = buffer != null ? Fields.number(buffer, "totalPendingSize") : 0;
        unwritable = Fields.number(buffer, "unwritable");
        queued = tasks.of(channel);
        entries = Entries.of(channel, buffer);
        contexts = Channels.contextsOf(channel);
        for (Object context : contexts) {
            Map<String, Load> its = holdings.of(channel, Fields.get(context, "handler"));
            its.values().forEach(inHandlers::add);
            shares.add(its);
        }
        isSteady = entries != null && (buffer == null || pending == Fields.number(buffer, "totalPendingSize"));
        hidden = isSteady && pending > all(new Load()).charge ? CountedQueues.hiddenIn(channel) : new Load();
    }

    /** The greater of what really waits and what Netty counts. */
    public long held() {
        return Math.max(all(hidden).knownBytes(), pending);
    }

    public boolean isIdle() {
        return pending == 0 && unwritable <= 0 && all(hidden).messages == 0 && queued.others == 0;
    }

    public boolean hasFlushedEntries() {
        return entries != null && entries.flushed.messages > 0;
    }

    /** Who it is. */
    public static void introduce(Teller teller, Object channel, Names names) {
        Netty netty = Netty.of(channel);
        teller.tell(Kind.CHANNEL_FOUND, names.ofExecutor(Fields.get(channel, "eventLoop")), netty.entryOverhead(), netty.taskOverhead());
        boolean listens = Channels.listens(channel);
        String local = Channels.local(channel);
        teller.tell(Kind.CHANNEL_NAMED, listens ? local : "", local, Channels.remote(channel));
        teller.tellIf(listens, Kind.CHANNEL_LISTENS);
    }

    public void tellAll(Teller teller, Names names) {
        introduce(teller, channel, names);
        Object parent = Fields.get(channel, "parent");
        if (Sort.of(parent) == Sort.CHANNEL && Channels.outboundBuffer(parent) != null) {
            teller.tell(Kind.CHANNEL_ACCEPTED, names.ofChannel(parent));
        }
        tellPipeline(teller, names, context -> numberOf(context, names));
        tellAt(teller, "tasks", queued.load);
        if (entries != null) {
            tellAt(teller, "unflushed", entries.unflushed);
            tellAt(teller, "flushed", entries.flushed);
            teller.tellIf(entries.files.messages > 0, Kind.FILES_FOUND, entries.files.messages, entries.files.bytes());
        }
        teller.tellIf(!isIdle(), Kind.BACKLOG_FOUND, queued.others, all(hidden).largestCharge, isSteady);
        tellCounter(teller);
    }

    public void tellPipeline(Teller teller, Names names, ToIntFunction<Object> numberOfContext) {
        for (int index = 0; index < contexts.size(); index++) {
            Object context = contexts.get(index);
            Teller its = teller.of(numberOfContext.applyAsInt(context));
            int neighbour = index > 0 ? numberOfContext.applyAsInt(contexts.get(index - 1)) : 0;
            its.tell(Kind.HANDLER_ADDED, Channels.handlerName(context), neighbour, names.ofExecutor(Channels.executorOf(context)));
            Load sum = shares.get(index).values().stream().reduce(new Load(), Load::add);
            its.tellIf(sum.messages > 0, Kind.HANDLER_HOLDS, sum.messages, sum.bytes(), sum.charge);
            shares.get(index).entrySet().stream()
                    .sorted((one, other) -> Long.compare(other.getValue().knownBytes(), one.getValue().knownBytes())).limit(MOST_SHARES)
                    .forEach(share -> its.tell(Kind.HOLDING_FOUND, share.getKey(), share.getValue().messages, share.getValue().bytes()));
        }
        teller.tell(Kind.BYTES_FOUND, "handlers", hidden.messages, hidden.bytes());
        teller.tellIf(hidden.charge + inHandlers.charge != 0, Kind.CHARGE_FOUND, "handlers", hidden.charge + inHandlers.charge);
    }

    public void tellCounter(Teller teller) {
        long high = Channels.mark(channel, true);
        teller.tellIf(high >= 0, Kind.MARKS_SET, Channels.mark(channel, false), high);
        teller.tellIf(pending >= 0, Kind.PENDING_CHANGED, pending, pending);
        teller.tellIf(unwritable != Teller.UNKNOWN, Kind.UNWRITABLE_CHANGED, unwritable, unwritable);
        teller.tellIf(buffer == null, Kind.BUFFER_DETACHED);
        teller.tellIf(buffer == null && !Fields.flag(channel, "registered"), Kind.SOCKET_CLOSED);
        teller.tell(Kind.AUTO_READ_SET, Channels.readsByItself(channel));
        Boolean wantsToWrite = Channels.wantsToWrite(channel);
        teller.tellIf(wantsToWrite != null, Kind.OP_WRITE_SET, wantsToWrite, wantsToWrite);
    }

    /** Its number in tellAll, or 0. */
    public int handlerNamed(String name, Names names) {
        return contexts.stream().filter(context -> Channels.handlerName(context).equals(name))
                .mapToInt(context -> numberOf(context, names)).findFirst().orElse(0);
    }

    public static void tellAt(Teller teller, String place, Load load) {
        teller.tell(Kind.BYTES_FOUND, place, load.messages, load.bytes());
        teller.tellIf(load.charge != 0, Kind.CHARGE_FOUND, place, load.charge);
    }

    private int numberOf(Object context, Names names) {
        return names.ofHandler(contexts.indexOf(context), Channels.handlerName(context));
    }

    private Load all(Load besides) {
        Load all = new Load().add(besides).add(queued.load).add(inHandlers);
        return entries != null ? all.add(entries.flushed).add(entries.unflushed) : all;
    }
}
