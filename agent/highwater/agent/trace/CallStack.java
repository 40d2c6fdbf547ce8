package highwater.agent.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A thread's frames, innermost first and without the agent's, and whose code each of them is. */
public final class CallStack {
    private static final int MOST_FRAMES = 128;
    private static final int FRAMES_OF_A_WRITER = 6;
    private static final String CONTEXT = "channel.AbstractChannelHandlerContext";
    private static final Pattern PLATFORM = Pattern.compile("(javax?|jdk|sun|com\\.sun|kotlin|scala)\\.");
    private static final Pattern FRAMEWORK = Pattern.compile("(io\\.(vertx|grpc|micronaut|quarkus|reactivex)|reactor|akka"
            + "|org\\.(springframework|apache\\.pekko)|com\\.(linecorp\\.armeria|twitter\\.finagle))\\.");
    /** Whichever of these is on a stack gives away the package of its copy of Netty. */
    private static final String[] LANDMARKS = {CONTEXT, "util.concurrent.SingleThreadEventExecutor",
        "channel.ChannelOutboundBuffer"};

    final List<StackTraceElement> frames;
    private final String netty;

    private CallStack(List<StackTraceElement> frames, String netty) {
        this.frames = frames;
        this.netty = netty;
    }

    public static CallStack of(StackTraceElement[] all) {
        List<StackTraceElement> frames = new ArrayList<>();
        String netty = "io.netty.";
        for (StackTraceElement frame : all) {
            String type = frame.getClassName();
            for (String landmark : LANDMARKS) {
                if (type.contains("." + landmark)) {
                    netty = type.substring(0, type.lastIndexOf(landmark));
                }
            }
            if (!type.startsWith("highwater.agent.") && !type.contains("$$Lambda") && frames.size() < MOST_FRAMES) {
                frames.add(frame);
            }
        }
        return new CallStack(frames, netty);
    }

    public boolean isEmpty() {
        return frames.isEmpty();
    }

    /** The innermost frame, as "Class.method". */
    public String top() {
        return isEmpty() ? "" : shortName(frames.get(0));
    }

    /** The innermost frame that is not the JDK's, as "Class.method", if it is Netty's. */
    public String topInNetty() {
        for (StackTraceElement frame : frames) {
            if (!isPlatform(frame)) {
                return isUsers(frame) ? "" : shortName(frame);
            }
        }
        return "";
    }

    /** The user's frames that called write. There are none where the pipeline only passes one on. */
    public CallStack writer() {
        int caller = endOfHops();
        List<StackTraceElement> users = new ArrayList<>();
        for (int index = caller; index < frames.size(); index++) {
            StackTraceElement frame = frames.get(index);
            if (frame.getClassName().endsWith("WriteTask") && !isUsers(frame)) {
                break;
            }
            if (isUsers(frame) && !isBridge(index)) {
                users.add(frame);
            }
        }
        // A framework's frames say little, unless it has taken the write over in a task of its own.
        if (!users.stream().allMatch(CallStack::isFrameworks)) {
            users.removeIf(CallStack::isFrameworks);
        }
        return new CallStack(new ArrayList<>(users.subList(0, Math.min(users.size(), FRAMES_OF_A_WRITER))), netty);
    }

    /** The user's innermost frame, or null. */
    StackTraceElement site() {
        return frames.stream().filter(this::isUsers).findFirst().orElse(null);
    }

    /** Goes outwards past each handler whose own write method has passed the message on. */
    private int endOfHops() {
        int end = -1;
        for (int index = 0; index < frames.size(); index++) {
            if (!isContext(frames.get(index)) || (end >= 0 && isContext(frames.get(index - 1)))) {
                continue;
            }
            if (end >= 0 && !isHandlersWrite(frames.get(index - 1))) {
                break;
            }
            end = index;
        }
        return Math.max(end, 0);
    }

    /** A library reaches a generic method through one of the same name, which the compiler puts at the class's line. */
    private boolean isBridge(int index) {
        if (index == 0 || index + 1 == frames.size() || isUsers(frames.get(index + 1))) {
            return false;
        }
        StackTraceElement frame = frames.get(index);
        StackTraceElement callee = frames.get(index - 1);
        return frame.getClassName().equals(callee.getClassName()) && frame.getMethodName().equals(callee.getMethodName());
    }

    private static boolean isContext(StackTraceElement frame) {
        return frame.getClassName().endsWith(CONTEXT);
    }

    /** What writes from inside the head is a callback, and a writer of its own. */
    private static boolean isHandlersWrite(StackTraceElement frame) {
        return frame.getMethodName().equals("write") && !frame.getClassName().endsWith("$HeadContext");
    }

    private boolean isUsers(StackTraceElement frame) {
        return !isPlatform(frame) && !frame.getClassName().startsWith(netty);
    }

    private static boolean isPlatform(StackTraceElement frame) {
        return PLATFORM.matcher(frame.getClassName()).lookingAt();
    }

    private static boolean isFrameworks(StackTraceElement frame) {
        return FRAMEWORK.matcher(frame.getClassName()).lookingAt();
    }

    private static String shortName(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.substring(type.lastIndexOf('.') + 1) + '.' + frame.getMethodName();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CallStack && frames.equals(((CallStack) other).frames);
    }

    @Override
    public int hashCode() {
        return frames.hashCode();
    }
}
