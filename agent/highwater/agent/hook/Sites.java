package highwater.agent.hook;

import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP2_X2;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.SWAP;

import highwater.agent.hook.Code.Owner;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;

/** Where in each of Netty's classes the hooks go. The same places serve 4.0, 4.1 and 4.2. */
public enum Sites {
    OUTBOUND_BUFFER(Owner.CHANNEL_FIELD, "channel/ChannelOutboundBuffer") {
        @Override
        Set<Point> essential() {
            return EnumSet.range(Point.MESSAGE_ADDED, Point.WRITABILITY_FIRED);
        }

        @Override
        void atStart(Code code) {
            if (code.is("addMessage", "(LObject;ILChannelPromise;)V")) {
                code.none().numberIn(2, Type.INT_TYPE).tally(Point.MESSAGE_ADDED);
            } else if (code.is("addFlush", "()V")) {
                code.none().number(0).tally(Point.FLUSH_ARRIVED);
            } else if (code.is("removeBytes", "(J)V")) {
                code.local(0).numberIn(1, Type.LONG_TYPE).call(Point.BYTES_SENT);
            } else if (code.is("progress", "(J)V")) {
                code.local(0).numberIn(1, Type.LONG_TYPE).tally(Point.ENTRY_PROGRESSED);
            } else if (code.is("fireChannelWritabilityChanged", "(Z)V")) {
                code.none().numberIn(1, Type.BOOLEAN_TYPE).call(Point.WRITABILITY_FIRED);
            }
        }

        @Override
        void beforeRead(Code code, String field) {
            if (field.equals("pendingSize") && removes(code)) {
                code.with(DUP).tell(Point.ENTRY_LEAVES);
            }
        }

        @Override
        void afterStore(Code code, String field) {
            if (field.equals("flushed") || field.endsWith("Entry")) {
                code.local(0).tell(Point.LIST_CHANGED);
            }
        }

        @Override
        void beforeCall(Code code, String call) {
            if (code.method.equals("addMessage") && call.contains(".incrementPendingOutboundBytes(")) {
                code.local(0).tell(Point.TAIL_CHARGED);
            } else if (removes(code) && (call.equals(ADD) || call.contains(".decrementPendingOutboundBytes("))) {
                code.none().tell(Point.ENTRY_REFUNDED);
            }
            if (call.equals(ADD)) {
                code.with(DUP2_X2).keep();
            } else if (call.matches(".*\\$Entry\\.\\w*[rR]ecycle\\w*\\(\\).*")) {
                code.with(DUP).tell(Point.ENTRY_RECYCLED);
            } else if (call.endsWith("$Entry.cancel()I")) {
                code.with(DUP).tell(Point.ENTRY_CANCELLED);
            } else if (call.endsWith(".safeSuccess(LChannelPromise;)V")) {
                code.none().tell(Point.PROMISE_COMPLETED);
            } else if (call.endsWith(".safeFail(LChannelPromise;LThrowable;)V")) {
                code.with(DUP).tell(Point.PROMISE_COMPLETED);
            }
        }

        @Override
        void afterCall(Code code, String call) {
            if (call.equals(ADD)) {
                code.with(DUP2_X2).callCounted();
            } else if (call.startsWith("AtomicIntegerFieldUpdater.compareAndSet(")) {
                code.local(0).number(0).tally(Point.WORD_CHANGED);
            }
        }

        private boolean removes(Code code) {
            return code.method.startsWith("remove") || code.method.equals("close");
        }
    },

    CONTEXT(Owner.CHANNEL_METHOD, "channel/AbstractChannelHandlerContext") {
        @Override
        Set<Point> essential() {
            return EnumSet.range(Point.WRITE_CALLED, Point.HANDLER_ENTERED);
        }

        @Override
        void atStart(Code code) {
            if (code.is("write", "(LObject;ZLChannelPromise;)V")) {
                code.local(1).tell(Point.MESSAGE_GIVEN);
                code.local(3).tell(Point.PROMISE_GIVEN);
                code.local(0).numberIn(2, Type.BOOLEAN_TYPE).tally(Point.WRITE_CALLED);
            } else if (code.is("flush", "()LChannelHandlerContext;")) {
                code.local(0).tell(Point.FLUSH_CALLED);
            } else if (code.is("close", "(LChannelPromise;)LChannelFuture;")) {
                code.local(0).tell(Point.CLOSE_CALLED);
            }
        }

        /** The stack has the handler, the context, and then up to two more arguments. */
        @Override
        void beforeCall(Code code, String call) {
            int operation = HANDLERS_METHODS.indexOf(call.substring(call.indexOf('.') + 1));
            if (operation < 0) {
                return;
            }
            if (operation == WRITE) {
                code.with(DUP).tell(Point.PROMISE_GIVEN);
                code.with(DUP2_X1, POP2, DUP_X2);
            } else {
                code.with(call.endsWith("Context;)V") ? new int[] {DUP} : new int[] {DUP2, POP});
            }
            if (operation == FLUSH) {
                code.number(operation).tally(Point.HANDLER_ENTERED);
            } else {
                code.number(operation).call(Point.HANDLER_ENTERED);
            }
        }

        @Override
        void beforeReturn(Code code) {
            if (code.method.equals("setAddComplete") || code.method.equals("setRemoved")) {
                code.local(0).tell(Point.PIPELINE_CHANGED);
            }
        }
    },

    PIPELINE(Owner.CHANNEL_FIELD, "channel/DefaultChannelPipeline") {
        @Override
        void atStart(Code code) {
            if (code.is("fireChannelRead", "(LObject;)LChannelPipeline;")) {
                code.local(1).number(0).tally(Point.MESSAGE_READ);
            } else if (code.is("fireChannelReadComplete", "()LChannelPipeline;")) {
                code.none().number(0).tally(Point.READ_COMPLETE);
            }
        }
    },

    CONFIG(Owner.CHANNEL_FIELD, "channel/DefaultChannelConfig") {
        @Override
        void beforeReturn(Code code) {
            if (code.method.matches("set(AutoRead|WriteBuffer\\w*WaterMark)")) {
                code.none().tell(Point.OPTION_CHANGED);
            }
        }
    },

    UNSAFE(Owner.OUTER, "channel/AbstractChannel$AbstractUnsafe", "channel/nio/AbstractNioChannel$AbstractNioUnsafe",
            "channel/epoll/AbstractEpollChannel$AbstractEpollUnsafe") {
        @Override
        void atStart(Code code) {
            if (code.is("forceFlush", "()V") || code.is("epollOutReady", "()V")) {
                code.none().tell(Point.FLUSH_FORCED);
            }
        }

        @Override
        void afterStore(Code code, String field) {
            if (field.equals("outboundBuffer")) {
                code.none().tell(Point.BUFFER_DETACHED);
            }
        }

        @Override
        void beforeCall(Code code, String call) {
            if (call.startsWith("AbstractChannel.doWrite(")) {
                code.none().tell(Point.WRITE_LOOP_BEGAN);
            }
        }

        @Override
        void afterCall(Code code, String call) {
            if (call.equals("AbstractChannel.doClose()V")) {
                code.none().tell(Point.SOCKET_CLOSED);
            } else if (call.equals("AbstractChannel.doShutdownOutput()V")) {
                code.none().tell(Point.OUTPUT_SHUT_DOWN);
            }
        }
    },

    TRANSPORT(Owner.THIS, "channel/nio/AbstractNioByteChannel", "channel/epoll/AbstractEpollChannel") {
        @Override
        void beforeReturn(Code code) {
            if (code.method.matches("(set|clear)(OpWrite|Flag)")) {
                code.none().tell(Point.INTEREST_CHANGED);
            }
        }
    },

    EXECUTOR(Owner.THIS, "util/concurrent/SingleThreadEventExecutor", "util/concurrent/AbstractScheduledEventExecutor") {
        @Override
        boolean appliesToStatic(String method) {
            return method.equals("pollTaskFrom");
        }

        @Override
        void atStart(Code code) {
            if (offers(code)) {
                code.local(1).tell(Point.TASK_OFFERED);
            } else if (code.is("takeTask", "()LRunnable;")) {
                code.none().tellWithoutOwner(Point.LOOP_SLEEPS);
            }
        }

        @Override
        void beforeReturn(Code code) {
            if (offers(code) && code.descriptor.endsWith("Z")) {
                code.with(DUP).local(1).with(SWAP, I2L).call(Point.TASK_ANSWERED);
            } else if (offers(code)) {
                code.local(1).number(1).call(Point.TASK_ANSWERED);
            } else if (code.is("pollScheduledTask", "(J)LRunnable;")) {
                code.with(DUP).tell(Point.TIMER_DUE);
            } else if (code.is("pollTaskFrom", "(LQueue;)LRunnable;") || code.is("takeTask", "()LRunnable;")
                    || (code.is("pollTask", "()LRunnable;") && !code.classHas("pollTaskFrom"))) {
                code.with(DUP).tellWithoutOwner(Point.TASK_TAKEN);
            } else if (code.method.equals("runAllTasks")) {
                code.none().number(0).tallyWithoutOwner(Point.TASKS_RUN);
            }
        }

        private boolean offers(Code code) {
            return code.is("offerTask", "(LRunnable;)Z") || (code.is("addTask", "(LRunnable;)V") && !code.classHas("offerTask"));
        }
    },

    SELECTOR(Owner.NONE, "channel/nio/NioEventLoop", "channel/nio/NioIoHandler", "channel/epoll/EpollEventLoop",
            "channel/epoll/EpollIoHandler") {
        @Override
        void beforeCall(Code code, String call) {
            if (waits(code, call)) {
                code.none().tell(Point.LOOP_SLEEPS);
            }
        }

        @Override
        void afterCall(Code code, String call) {
            if (waits(code, call)) {
                code.none().tell(Point.LOOP_WAKES);
            }
        }

        private boolean waits(Code code, String call) {
            return call.startsWith("Selector.select(") || (call.startsWith("Native.epollWait(") && !code.method.endsWith("Now"));
        }
    };

    /** In the words of the trace format. */
    public static final List<String> OPERATIONS = Collections.unmodifiableList(
            Arrays.asList("write", "flush", "close", "writability_changed", "read", "read_complete", "inactive"));
    public static final int WRITE = 0;
    public static final int FLUSH = 1;
    public static final int CLOSE = 2;

    private static final List<String> HANDLERS_METHODS = Arrays.asList(
            "write(LChannelHandlerContext;LObject;LChannelPromise;)V", "flush(LChannelHandlerContext;)V",
            "close(LChannelHandlerContext;LChannelPromise;)V", "channelWritabilityChanged(LChannelHandlerContext;)V",
            "channelRead(LChannelHandlerContext;LObject;)V", "channelReadComplete(LChannelHandlerContext;)V",
            "channelInactive(LChannelHandlerContext;)V");
    private static final String ADD = "AtomicLongFieldUpdater.addAndGet(LObject;J)J";
    private static final Sites[] ALL = values();

    final Owner owner;
    private final String[] classes;

    Sites(Owner owner, String... classes) {
        this.owner = owner;
        this.classes = classes;
    }

    /** Null for a class that is to be left alone. The name has slashes. */
    static Sites of(String className) {
        for (Sites sites : ALL) {
            for (String ending : sites.classes) {
                if (className.endsWith(ending)) {
                    return sites;
                }
            }
        }
        return null;
    }

    /** A class that lacks a place for one of these is not the class that we know. */
    Set<Point> essential() {
        return EnumSet.noneOf(Point.class);
    }

    boolean appliesToStatic(String method) {
        return false;
    }

    void atStart(Code code) {}

    void beforeReturn(Code code) {}

    void beforeRead(Code code, String field) {}

    void afterStore(Code code, String field) {}

    /** {@code call} is "Class.method" and its descriptor, with no packages. */
    void beforeCall(Code code, String call) {}

    void afterCall(Code code, String call) {}
}
