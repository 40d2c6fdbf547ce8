package highwater.check;

import highwater.rig.VirtualClock;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Has a class of the learner's tell the Guard of its loops, its exceptions and its sleeps, and read the trial's clock. */
final class Guarding extends ClassVisitor {
    private static final String GUARD = "highwater/trial/Guard";
    /** The Guard's method that goes before each such call. */
    private static final Map<String, Pattern> REFUSED = Map.of(
            "sleeps", Pattern.compile("java/.*/(Thread\\.sleep|TimeUnit\\.sleep|LockSupport\\.park(Nanos|Until))"),
            "startsAThread", Pattern.compile("java/.*/(Thread\\.start|Executors\\.new.*|CompletableFuture\\.(run|supply)Async"
                    + "|(Timer|.*PoolExecutor)\\.<init>|ForkJoinPool\\..*)|io/netty/.*/(GlobalEventExecutor\\.(execute|submit|schedule.*)"
                    + "|(Default|Nio)Event(Executor|Loop)(Group)?\\.<init>|HashedWheelTimer\\.<init>)"),
            "exits", Pattern.compile("java/lang/(System|Runtime)\\.(exit|halt)"));
    /** The class that has a stand-in for each of these. */
    private static final Map<String, String> CLOCKS = Map.of("java/lang/System.nanoTime()J", VirtualClock.NAME,
            "java/lang/System.currentTimeMillis()J", GUARD, "java/time/Instant.now()Ljava/time/Instant;", GUARD);

    Guarding(ClassVisitor next) {
        super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
        return new GuardedMethod(super.visitMethod(access, name, type, generic, thrown), !name.startsWith("<"));
    }

    private static final class GuardedMethod extends MethodVisitor {
        private final Set<Label> passed = new HashSet<>();
        private final Label start = new Label();
        /** The verifier allows no such handler round a constructor's call of super(). */
        private final boolean catchesAll;

        GuardedMethod(MethodVisitor next, boolean catchesAll) {
            super(Opcodes.ASM9, next);
            this.catchesAll = catchesAll;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            super.visitLabel(start);
        }

        @Override
        public void visitLabel(Label label) {
            passed.add(label);
            super.visitLabel(label);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (passed.contains(target)) {
                callGuard("round", "()V");
            }
            super.visitJumpInsn(opcode, target);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            boolean namesItsExecutor = name.endsWith("Async") && type.contains("/Executor;");
            REFUSED.forEach((refusal, calls) -> {
                if (calls.matcher(owner + "." + name).matches() && !namesItsExecutor) {
                    callGuard(refusal, "()V");
                }
            });
            super.visitMethodInsn(opcode, CLOCKS.getOrDefault(owner + "." + name + type, owner), name, type, isInterface);
        }

        /** The handler is added last, so the method's own come first. */
        @Override
        public void visitMaxs(int stack, int locals) {
            if (catchesAll) {
                Label handler = new Label();
                super.visitTryCatchBlock(start, handler, handler, null);
                super.visitLabel(handler);
                super.visitFrame(Opcodes.F_FULL, 0, null, 1, new Object[] {"java/lang/Throwable"});
                super.visitInsn(Opcodes.DUP);
                callGuard("leaving", "(Ljava/lang/Throwable;)V");
                super.visitInsn(Opcodes.ATHROW);
            }
            super.visitMaxs(Math.max(stack, 2), locals);
        }

        private void callGuard(String method, String type) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, GUARD, method, type, false);
        }
    }
}
