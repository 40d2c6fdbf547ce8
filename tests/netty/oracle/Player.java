import highwater.rig.ScriptedSocket;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;

/** Plays one scenario on real NioSocketChannels and writes down what can be observed. */
final class Player {
    /** Past either of these, the reactions are taken to go on for ever. */
    private static final int MOST_NESTED = 64;
    private static final int MOST_REACTIONS = 200_000;

    /** A message's listener belongs to no channel. */
    private record Trigger(String event, Connection where) {}
    private record Reaction(Phrase action, boolean isStanding) {}

    private final Transcript transcript = new Transcript();
    private final Map<String, ChannelPromise> promises = new HashMap<>();
    private final Map<Trigger, List<Reaction>> reactions = new HashMap<>();
    private final List<String> waiters = new ArrayList<>();
    private final Script script;
    private final Service service;
    private int messages;
    private int nested;
    private int reacted;

    Player(List<String> text) {
        script = new Script(text);
        service = new Service(script, transcript);
    }

    /** With a file to record into, see Tap. */
    String play(String recording, boolean isFromTheMiddle) {
        try (service; Tap tap = new Tap(recording, isFromTheMiddle ? script.steps.size() / 2 : 0)) {
            service.start(this::react);
            for (int i = 0; i < script.steps.size() && !transcript.hasEnded(); i++) {
                tap.beforeStep(i, service.connections);
                step(script.steps.get(i));
            }
        } catch (Exception e) {
            transcript.giveUp(e instanceof ExecutionException ? e.getCause() : e);
        }
        return transcript.toString();
    }

    private void step(List<String> line) throws Exception {
        transcript.step(String.join(" ", line));
        String subject = line.get(0);
        List<String> rest = line.subList(1, line.size());
        Connection first = service.connections.get(0);
        switch (subject) {
            case "peer", "socket" -> {
                Phrase phrase = Phrase.of(rest);
                service.named(phrase.channel(), first).forEach(each -> script(each, phrase));
            }
            case "on", "whenever" -> arm(rest, first, subject.equals("whenever"));
            case "wait" -> service.waitFor(Long.parseLong(rest.get(0)));
            default -> service.on(subject, () -> act(Phrase.of(rest), subject, first, 0));
        }
        service.reportState();
    }

    private static void script(Connection connection, Phrase phrase) {
        ScriptedSocket socket = connection.socket;
        for (int round = 0; round < phrase.times(); round++) {
            switch (phrase.verb()) {
                case "limit" -> socket.limitPerCall = phrase.last().equals("none") ? Long.MAX_VALUE : phrase.number();
                case "read" -> socket.held = phrase.last().equals("all") ? 0 : Math.max(0, socket.held - phrase.number());
                case "send" -> connection.peerSends(phrase.number());
                default -> socket.reset = true;
            }
        }
    }

    private void arm(List<String> words, Connection usual, boolean isStanding) {
        boolean isDone = words.get(0).equals("done");
        boolean hasChannel = Phrase.isChannel(words.get(0));
        int event = isDone || hasChannel ? 1 : 0;
        Reaction reaction = new Reaction(Phrase.of(words.subList(event + 1, words.size())), isStanding);
        for (Connection where : service.named(hasChannel ? words.get(0) : "", usual)) {
            reactions.computeIfAbsent(new Trigger(words.get(event), isDone ? null : where), unused -> new ArrayList<>()).add(reaction);
        }
    }

    private void react(String event, Connection where, long bytesRead) throws Exception {
        List<Reaction> armed = reactions.get(new Trigger(event, promises.containsKey(event) ? null : where));
        if (armed == null || armed.isEmpty()) {
            return;
        }
        List<Reaction> firing = List.copyOf(armed);
        armed.removeIf(reaction -> !reaction.isStanding());
        if (++nested > MOST_NESTED || ++reacted > MOST_REACTIONS) {
            transcript.giveUp("the reactions have no end");
        }
        for (Reaction reaction : firing) {
            act(reaction.action(), "loop", where, bytesRead);
        }
        nested--;
    }

    private void act(Phrase action, String thread, Connection usual, long bytesRead) throws Exception {
        List<Connection> targets = new ArrayList<>(service.named(action.channel(), usual));
        for (int round = 0; round < action.times() && !transcript.hasEnded(); round++) {
            for (Connection target : List.copyOf(targets)) {
                if (!waiters.contains(thread)
                        && (action.guard().isEmpty() || target.channel.isWritable() == action.guard().contains("writable"))) {
                    perform(action, thread, target, bytesRead);
                    continue;
                }
                target.event("skip");
                if (action.guard().contains("while")) {
                    targets.remove(target);
                }
            }
        }
    }

    private void perform(Phrase action, String thread, Connection target, long bytesRead) throws Exception {
        NioSocketChannel channel = target.channel;
        String last = action.last();
        switch (action.verb()) {
            case "write", "write-flush" -> write(action, target, bytesRead);
            case "flush" -> channel.flush();
            case "close" -> channel.close();
            case "shutdown-output" -> shutdownOutput(channel);
            case "cancel" -> transcript.event("cancel " + last + " -> " + State.yesNo(promises.containsKey(last) && promises.get(last).cancel(false)));
            case "user-bit" -> {
                ChannelOutboundBuffer buffer = channel.unsafe().outboundBuffer();
                if (buffer != null) {
                    buffer.setUserDefinedWritability(Integer.parseInt(action.words().get(1)), last.equals("clear"));
                }
            }
            case "watermarks" -> {
                channel.config().setWriteBufferLowWaterMark(0);
                channel.config().setWriteBufferHighWaterMark(Integer.parseInt(last));
                channel.config().setWriteBufferLowWaterMark(Integer.parseInt(action.words().get(1)));
            }
            case "ask" -> target.event("answer before_unwritable=" + channel.bytesBeforeUnwritable()
                    + " before_writable=" + channel.bytesBeforeWritable());
            case "check" -> target.event("check writable=" + State.yesNo(channel.isWritable()));
            case "auto-read" -> channel.config().setAutoRead(last.equals("on"));
            case "drain" -> target.queues.forEach(Handlers.Queueing::drain);
            case "block" -> service.passTime(action.number());
            case "await" -> waiters.add(thread);
            case "notify" -> {
                transcript.event("notify -> " + (waiters.isEmpty() ? "nobody" : String.join(" ", waiters)));
                waiters.clear();
            }
            case "task" -> service.runTask(thread);
            case "select" -> service.select();
            case "run" -> service.run(thread);
            default -> throw new IllegalArgumentException("unknown action " + action.words());
        }
    }

    private static void shutdownOutput(NioSocketChannel channel) {
        try {
            channel.shutdownOutput();
        } catch (RejectedExecutionException e) {
            // The port fails the promise instead. Nobody listens to it, so no transcript can tell.
        }
    }

    private void write(Phrase action, Connection target, long bytesRead) throws Exception {
        List<String> words = new ArrayList<>(action.words().subList(1, action.words().size()));
        boolean isVoid = words.remove("void");
        boolean isUnheard = words.remove("unheard");
        words.replaceAll(word -> word.equals("it") ? Long.toString(bytesRead) : word);
        long direct = words.get(0).matches("composite|\\d+")
                ? Arrays.stream(words.get(words.size() - 1).split("\\+")).mapToLong(Long::parseLong).sum() : 0;
        if (!service.memory.take(direct)) {
            return;
        }
        String name = "m" + ++messages;
        Object message = words.get(0).equals("chunked")
                ? new Messages.Chunks(messages, Long.parseLong(words.get(1)), Long.parseLong(words.get(3)), transcript)
                : Messages.create(messages, words, () -> {
                    service.memory.giveBack(direct);
                    transcript.event("release " + name);
                });
        ChannelPromise promise = isVoid ? target.channel.voidPromise() : target.channel.newPromise();
        if (!isVoid) {
            promises.put(name, promise);
            target.promises.add(promise);
        }
        if (!isVoid && !isUnheard) {
            promise.addListener(future -> {
                transcript.event("done " + name + " " + (future.isSuccess() ? "ok" : Transcript.cause(future.cause())));
                react(name, target, 0);
            });
        }
        if (action.verb().equals("write")) {
            target.channel.write(message, promise);
        } else {
            target.channel.writeAndFlush(message, promise);
        }
    }
}
