package lesson19;

import static highwater.trial.Expect.expectThat;
import static highwater.trial.Expect.failure;
import static highwater.trial.Expect.shown;

import highwater.trial.Connection;
import highwater.trial.Failure;
import highwater.trial.Trial;
import io.netty.channel.ChannelHandler;

/**
 * The far end of one connection, and the shop's promises to it. What a planted fault can bring about is told as a symptom
 * and no more. What only a wrong repair can bring about is told with its reason.
 */
final class Client {
    static final int SOCKET_SIZE = 4096;

    final Connection connection;
    private final Trial trial;
    private final String who;
    private final Source source;

    /** {@code who} starts in lower case. */
    Client(Trial trial, String who, Source source, ChannelHandler... handlers) {
        this.trial = trial;
        this.who = who;
        this.source = source;
        trial.step(who + " is connected");
        connection = trial.connect(SOCKET_SIZE, Trial.SMALL_MARKS, opened -> {
            opened.name = who;
            opened.channel.pipeline().addLast(handlers);
        });
        trial.settle();
    }

    static Failure symptom(String seen) {
        return failure(seen + "\nThat is the symptom. To find its cause, start the shop with the `incident` command, and "
                + "give its process id to `diagnose`. If that shop seems healthy, your repair has only made the fault smaller.");
    }

    void sends(String text) {
        connection.peerSends(text);
        trial.settle();
    }

    /** The source has {@code count} messages for this client. */
    void expectLittleHeld(int count) {
        expectOpen();
        long held = trial.memory.bytes();
        if (held <= mostHeld()) {
            return;
        }
        String seen = "While " + who + " reads nothing, the shop holds " + shown(held) + " bytes for it. It may hold the test's "
                + "high mark of " + shown(Trial.SMALL_MARKS.high()) + " bytes, and two messages of " + shown(source.size) + ".";
        boolean isBounded = held + connection.socket.sent < (long) count * source.size;
        throw isBounded ? failure(seen + "\nThe amount has stopped growing, so the running shop may raise no alert. But your "
                + "limit is too high for the second promise. Take no more from the moment that the channel is unwritable.")
                : symptom(seen);
    }

    /** For a stream of which nothing may be skipped. */
    void expectTheRestAtTheSource(int count) {
        expectLittleHeld(count);
        long unsent = (long) source.made * source.size - connection.socket.sent;
        expectThat(unsent <= mostHeld(), () -> "The shop has taken " + shown(unsent) + " bytes for " + who + " that it has not "
                + "sent.\nThey were dropped, or copied to a queue of your own, which takes the same memory. Leave them at their "
                + "source until there is room.");
    }

    void readsAll() {
        trial.step(who + " reads until no more comes");
        trial.readToTheEnd(connection);
    }

    /** The first so many of the source's messages must have come, and no more. */
    void expectReceived(int count) {
        String wanted = source.textOfFirst(count);
        String got = connection.sentText();
        if (!got.equals(wanted)) {
            expectThat(source.made > 0, capitalised() + " got no " + source.item + ", and none was fetched for it.\n"
                    + "An endpoint that does nothing has no symptom, but each must still do its job.");
            throw wanted.startsWith(got) ? whyIncomplete(got.length(), count) : whyOutOfOrder(got);
        }
        expectAllReleased();
    }

    void expectResumed(boolean isResumed, String from) {
        expectThat(isResumed || !connection.channel.isWritable(), capitalised() + " has room again, and the shop still takes "
                + "nothing from " + from + ".\nWhatever you pause, resume it when the channel that you write to is writable.");
    }

    void expectOpen() {
        expectThat(connection.channel.isOpen(), "The shop has closed its connection to " + who + ".\n"
                + "That client is slow, not gone, and must get all that is meant for it.");
    }

    void expectHungUp() {
        expectThat(!connection.channel.isOpen(), "The connection to " + who + " is still open, though all has been sent.\n"
                + "This endpoint must hang up once its last write is done.");
    }

    void resets() {
        trial.step(who + " resets the connection");
        connection.peerResets();
        trial.settle();
    }

    void expectAllReleased() {
        expectThat(trial.memory.buffers() == 0, () -> "Nothing is left to send, and " + shown(trial.memory.buffers())
                + " of the shop's buffers are not released.\nRelease each buffer that you do not write, and retain none.");
    }

    /** With one message to spare, beyond what is promised. */
    private long mostHeld() {
        return Trial.SMALL_MARKS.high() + 3L * Math.max(source.size, 1000);
    }

    private Failure whyIncomplete(int got, int count) {
        String share = shown(got) + " of the " + shown(count * source.size) + " bytes of its "
                + (count == 1 ? source.item : count + " " + source.item + "s");
        if (!connection.channel.isOpen()) {
            return symptom(capitalised() + "'s connection ended after it had received " + share + ".");
        }
        trial.step(who + " goes on waiting");
        if (trial.movesWithTheClock()) {
            return failure(capitalised() + " has room for more, and the shop is waiting for a timer.\n"
                    + "A timer only shortens the delay. Netty calls your handler at the very moment to go on.");
        }
        if (trial.memory.buffers() == 0 && (long) source.made * source.size > got) {
            return dropped();
        }
        return symptom(capitalised() + " is still waiting, and has received " + share + ".");
    }

    private Failure whyOutOfOrder(String got) {
        int at = 0;
        while (got.startsWith(source.textOf(at), at * source.size)) {
            at++;
        }
        if (at > 0 && got.startsWith(source.textOf(at - 1), at * source.size)) {
            return symptom(capitalised() + " got " + source.item + " number " + (at - 1) + " a second time.");
        }
        return got.contains(source.textOf(at)) || at >= source.made
                ? symptom(capitalised() + " got something else where " + source.item + " number " + at + " was due.")
                : dropped();
    }

    private Failure dropped() {
        return failure("Some of what was meant for " + who + " was dropped.\n"
                + "That saves memory, and breaks the shop's first promise. Make the source wait instead.");
    }

    private String capitalised() {
        return Character.toUpperCase(who.charAt(0)) + who.substring(1);
    }
}
