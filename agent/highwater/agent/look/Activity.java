package highwater.agent.look;

import highwater.agent.trace.CallStack;
import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.util.regex.Pattern;

/** What an executor's thread is doing, by its stack. */
public final class Activity {
    private static final Pattern IDLE = Pattern.compile(
            ".*\\.(select|epollWait0?|epollBusyWait0?|keventWait|ioUringEnter|takeTask|blockingReadOnEventFd)");
    private static final Pattern ON_A_SOCKET = Pattern.compile(
            "Net\\.(poll|connect0)|SocketDispatcher\\.(read|write)0|.*\\.socket(Read0|Write0|Connect)|.*\\.lookupAllHostAddr");

    private final Thread.State state;
    private final CallStack stack;

    public Activity(Thread thread) {
        state = thread.getState();
        stack = CallStack.of(thread.getStackTrace());
    }

    public boolean isAsleep() {
        return IDLE.matcher(stack.topInNetty()).matches();
    }

    /** {@code teller} is on the thread. */
    public void tellPlace(Teller teller) {
        teller.at(() -> stack).tell(Kind.THREAD_FOUND);
    }

    /** The same, and whether it waits for anything but work. */
    public void tell(Teller teller) {
        if (isAsleep()) {
            return;
        }
        tellPlace(teller);
        boolean isSleeping = stack.top().startsWith("Thread.sleep");
        boolean isParked = stack.top().equals("Unsafe.park") || stack.top().startsWith("Object.wait");
        // Netty's own sockets never block.
        boolean isOnASocket = ON_A_SOCKET.matcher(stack.top()).matches() && stack.topInNetty().isEmpty();
        if (isSleeping || isParked || isOnASocket || state == Thread.State.BLOCKED) {
            teller.tell(Kind.WAIT_BEGAN, isSleeping ? "sleep" : isParked ? "signal" : "other", state == Thread.State.TIMED_WAITING);
        }
    }
}
