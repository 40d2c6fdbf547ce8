package highwater.schedule;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Has one method call the Hooks. What it adds has no branches, so the method's frames stay as they are. */
final class SwitchedMethod implements Opcodes {
    private static final String HOOKS = "highwater/schedule/Hooks";
    private static final String OF_AN_OBJECT = "(Ljava/lang/Object;)V";
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type TIME_UNIT = Type.getType(TimeUnit.class);
    /** What each of IASTORE to SASTORE stores. */
    private static final List<Type> ELEMENTS = List.of(Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE, OBJECT,
            Type.INT_TYPE, Type.INT_TYPE, Type.INT_TYPE);
    /** These are final in Object, so their owner does not matter. */
    private static final Map<String, String> OF_MONITORS = Map.of("wait()V", "monitorWait", "wait(J)V", "monitorWait",
            "wait(JI)V", "monitorWait", "notify()V", "monitorNotify", "notifyAll()V", "monitorNotifyAll");
    private static final Pattern HAS_A_STAND_IN =
            Pattern.compile("java/.*/(LockSupport\\.(un)?park.*|Thread\\.holdsLock|TimeUnit\\.timedWait)");
    private static final Pattern SLEEPS = Pattern.compile("java/.*/(Thread|TimeUnit)\\.sleep");
    private static final Pattern USES_A_POOL = Pattern.compile("java/.*/Complet\\w+\\.(\\w+Async\\((?!.*/Executor;)|orTimeout"
            + "|completeOnTimeout|delayedExecutor).*|java/util/.*\\.parallel.*");

    private final Switching classes;
    private final ClassNode type;
    private final MethodNode method;
    /** What goes before the instruction at hand. */
    private final MethodNode added = new MethodNode();
    private int line;

    SwitchedMethod(Switching classes, ClassNode type, MethodNode method) {
        this.classes = classes;
        this.type = type;
        this.method = method;
    }

    void weave() {
        boolean isSynchronized = (method.access & ACC_SYNCHRONIZED) != 0;
        int firstLine = 0;
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof LineNumberNode number) {
                line = number.line;
                firstLine = firstLine == 0 ? line : firstLine;
            }
            replaceLock(node);
            // The JVM holds a lock of its own while a class is initialized, so no thread may pause there.
            boolean isReplaced = !method.name.equals("<clinit>") && hook(node);
            if (isSynchronized && node.getOpcode() >= IRETURN && node.getOpcode() <= RETURN) {
                callOnMonitor("monitorExit");
            }
            method.instructions.insertBefore(node, added.instructions);
            if (isReplaced) {
                method.instructions.remove(node);
            }
        }
        if (isSynchronized) {
            line = firstLine;
            enterAndLeaveByHand();
        }
    }

    private static void replaceLock(AbstractInsnNode node) {
        if (node instanceof TypeInsnNode creation && node.getOpcode() == NEW && creation.desc.equals(Switching.LOCK)) {
            creation.desc = Switching.TURN_LOCK;
        } else if (node instanceof MethodInsnNode call && node.getOpcode() == INVOKESPECIAL && call.owner.equals(Switching.LOCK)) {
            call.owner = Switching.TURN_LOCK;
        }
    }

    /** True if the hook takes the instruction's place. */
    private boolean hook(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (opcode == MONITORENTER || opcode == MONITOREXIT) {
            callHook(opcode == MONITORENTER ? "monitorEnter" : "monitorExit", OF_AN_OBJECT);
            return true;
        }
        if (node instanceof MethodInsnNode call && !call.name.equals("<init>")) {
            return hookCall(call);
        }
        if (node instanceof FieldInsnNode use) {
            hookField(use);
        } else if (opcode >= IALOAD && opcode <= SALOAD) {
            hookElement();
        } else if (opcode >= IASTORE && opcode <= SASTORE) {
            hookElement(ELEMENTS.get(opcode - IASTORE));
        }
        return false;
    }

    private boolean hookCall(MethodInsnNode call) {
        String name = call.owner + "." + call.name;
        boolean isStatic = call.getOpcode() == INVOKESTATIC;
        if (OF_MONITORS.containsKey(call.name + call.desc)) {
            callHook(OF_MONITORS.get(call.name + call.desc), "(" + OBJECT + call.desc.substring(1));
            return true;
        }
        if (HAS_A_STAND_IN.matcher(name).matches()) {
            callHook(call.name, isStatic ? call.desc : "(L" + call.owner + ";" + call.desc.substring(1));
            return true;
        }
        if (SLEEPS.matcher(name).matches()) {
            callHook("refuseSleep", "()V");
        } else if (USES_A_POOL.matcher(name + call.desc).matches()) {
            added.visitLdcInsn(call.name + "() and with it a thread of the JDK's");
            callHook("refuse", "(Ljava/lang/String;)V");
        } else if (!isStatic) {
            hookReceiver(call.name, Type.getArgumentTypes(call.desc));
        }
        return false;
    }

    private void hookReceiver(String name, Type[] arguments) {
        int[] slots = store(arguments);
        added.visitInsn(DUP);
        added.visitLdcInsn(name);
        int count = List.of(arguments).indexOf(Type.INT_TYPE);
        int time = List.of(arguments).indexOf(Type.LONG_TYPE);
        int unit = List.of(arguments).indexOf(TIME_UNIT);
        loadOr(count, slots, ILOAD, 1);
        loadOr(time, slots, LLOAD, Move.UNTIMED);
        loadOr(unit, slots, ALOAD, null);
        callHook("beforeCall", "(Ljava/lang/Object;Ljava/lang/String;IJ" + TIME_UNIT + ")J");
        if (time >= 0) {
            added.visitVarInsn(LSTORE, slots[time]);
        } else {
            added.visitInsn(POP2);
        }
        load(arguments, slots);
    }

    /** An object that is being constructed is not shared yet, and the verifier lets no hook see it. */
    private void hookField(FieldInsnNode use) {
        FieldNode field = classes.field(use.owner, use.name);
        boolean changes = use.getOpcode() == PUTFIELD || use.getOpcode() == PUTSTATIC;
        if (field == null || (field.access & ACC_FINAL) != 0
                || changes && method.name.equals("<init>") && use.owner.equals(type.name)) {
            return;
        }
        if ((field.access & ACC_VOLATILE) != 0) {
            added.visitLdcInsn(use.name);
            added.visitLdcInsn(changes);
            callHook("beforeVolatile", "(Ljava/lang/String;Z)V");
            return;
        }
        Type[] value = changes ? new Type[] {Type.getType(use.desc)} : new Type[0];
        int[] slots = store(value);
        if ((field.access & ACC_STATIC) != 0) {
            added.visitLdcInsn(Type.getObjectType(use.owner));
        } else {
            added.visitInsn(DUP);
        }
        added.visitLdcInsn(use.name);
        added.visitLdcInsn(changes);
        callHook("beforeField", "(Ljava/lang/Object;Ljava/lang/String;Z)V");
        load(value, slots);
    }

    private void hookElement(Type... stored) {
        int[] slots = store(stored);
        added.visitInsn(DUP2);
        added.visitLdcInsn(stored.length > 0);
        callHook("beforeElement", "(Ljava/lang/Object;IZ)V");
        load(stored, slots);
    }

    private void enterAndLeaveByHand() {
        method.access &= ~ACC_SYNCHRONIZED;
        Label entry = new Label();
        added.visitLabel(entry);
        added.visitLineNumber(line, entry);
        callOnMonitor("monitorEnter");
        LabelNode start = new LabelNode();
        added.instructions.add(start);
        method.instructions.insert(added.instructions);

        LabelNode handler = new LabelNode();
        added.instructions.add(handler);
        Object[] locals = isStatic() ? new Object[0] : new Object[] {type.name};
        added.visitFrame(F_FULL, locals.length, locals, 1, new Object[] {"java/lang/Throwable"});
        callOnMonitor("monitorExit");
        added.visitInsn(ATHROW);
        method.instructions.add(added.instructions);
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    private void callOnMonitor(String hook) {
        if (isStatic()) {
            added.visitLdcInsn(Type.getObjectType(type.name));
        } else {
            added.visitVarInsn(ALOAD, 0);
        }
        callHook(hook, OF_AN_OBJECT);
    }

    private boolean isStatic() {
        return (method.access & ACC_STATIC) != 0;
    }

    private void callHook(String name, String descriptor) {
        added.visitLdcInsn(type.sourceFile + ":" + line);
        added.visitMethodInsn(INVOKESTATIC, HOOKS, "at", "(Ljava/lang/String;)V", false);
        added.visitMethodInsn(INVOKESTATIC, HOOKS, name, descriptor, false);
    }

    /** Moves the values on top of the stack to spare locals, which brings what is under them within reach. */
    private int[] store(Type[] values) {
        int[] slots = new int[values.length];
        for (int index = values.length - 1; index >= 0; index--) {
            slots[index] = method.maxLocals + 2 * index;
            added.visitVarInsn(values[index].getOpcode(ISTORE), slots[index]);
        }
        return slots;
    }

    private void load(Type[] values, int[] slots) {
        for (int index = 0; index < values.length; index++) {
            added.visitVarInsn(values[index].getOpcode(ILOAD), slots[index]);
        }
    }

    private void loadOr(int index, int[] slots, int opcode, Object otherwise) {
        if (index >= 0) {
            added.visitVarInsn(opcode, slots[index]);
        } else if (otherwise == null) {
            added.visitInsn(ACONST_NULL);
        } else {
            added.visitLdcInsn(otherwise);
        }
    }
}
