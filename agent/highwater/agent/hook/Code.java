package highwater.agent.hook;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Adds calls of Hooks to one method. All that it adds runs straight through and leaves the stack as it was, so the
 * method's frames stay true. It names only members that the class is known to have.
 */
final class Code {
    private static final String HOOKS = Type.getInternalName(Hooks.class);
    private static final String OBJECT = "Ljava/lang/Object;";

    /** Where a class keeps the owner that its hooks pass. */
    enum Owner { THIS, CHANNEL_FIELD, CHANNEL_METHOD, OUTER, NONE }

    final String method;
    final String descriptor;
    private final MethodVisitor out;
    private final Weaver weaver;
    /** What is pushed for the next hook. It is dropped with the hook, if that is not wanted. */
    private final List<Runnable> pushes = new ArrayList<>();

    Code(MethodVisitor out, Weaver weaver, String method, String descriptor) {
        this.out = out;
        this.weaver = weaver;
        this.method = method;
        this.descriptor = descriptor;
    }

    /** The descriptor has no packages here, so that it fits a shaded class. */
    boolean is(String name, String shortDescriptor) {
        return method.equals(name) && withoutPackages(descriptor).equals(shortDescriptor);
    }

    boolean classHas(String name) {
        return weaver.members.stream().anyMatch(member -> member.startsWith(name + ' '));
    }

    static String withoutPackages(String descriptor) {
        return descriptor.replaceAll("L[^;]*/", "L");
    }

    // A hook takes a subject and then a number. These push them.

    Code none() {
        return with(Opcodes.ACONST_NULL);
    }

    Code local(int slot) {
        pushes.add(() -> out.visitVarInsn(Opcodes.ALOAD, slot));
        return this;
    }

    Code with(int... opcodes) {
        for (int opcode : opcodes) {
            pushes.add(() -> out.visitInsn(opcode));
        }
        return this;
    }

    Code number(long value) {
        pushes.add(() -> out.visitLdcInsn(value));
        return this;
    }

    /** The argument in that slot is an int, a boolean or a long. */
    Code numberIn(int slot, Type sort) {
        pushes.add(() -> out.visitVarInsn(sort.getOpcode(Opcodes.ILOAD), slot));
        return sort.equals(Type.LONG_TYPE) ? this : with(Opcodes.I2L);
    }

    /** Adds what has been pushed, for a hook that comes after the next instruction. */
    void keep() {
        pushes.forEach(Runnable::run);
        pushes.clear();
    }

    /** The subject and the number are on the stack. */
    void call(Point point) {
        call(point, false, weaver.sites.owner);
    }

    void tally(Point point) {
        call(point, true, weaver.sites.owner);
    }

    /** The subject is on the stack, and there is no number. */
    void tell(Point point) {
        number(0).call(point);
    }

    void tallyWithoutOwner(Point point) {
        call(point, true, Owner.NONE);
    }

    void tellWithoutOwner(Point point) {
        number(0).call(point, false, Owner.NONE);
    }

    /** The change and the new count are on the stack. */
    void callCounted() {
        local(0).pushOwner(weaver.sites.owner);
        out.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "counted", "(JJ" + OBJECT + OBJECT + ")V", false);
        weaver.note(Point.COUNT_CHANGED, true);
    }

    private void call(Point point, boolean isTallied, Owner whose) {
        if (weaver.note(point, isTallied)) {
            pushes.add(() -> out.visitIntInsn(Opcodes.BIPUSH, point.ordinal()));
            pushOwner(whose);
            out.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, isTallied ? "tallyAt" : "at", "(" + OBJECT + "JI" + OBJECT + ")V", false);
        }
        pushes.clear();
    }

    private void pushOwner(Owner whose) {
        (whose == Owner.NONE ? none() : local(0)).keep();
        if (whose == Owner.CHANNEL_METHOD) {
            out.visitMethodInsn(Opcodes.INVOKEVIRTUAL, weaver.type, "channel", descriptorOf("channel", "()L"), false);
        } else if (whose == Owner.CHANNEL_FIELD || whose == Owner.OUTER) {
            String field = whose == Owner.OUTER ? "this$0" : "channel";
            out.visitFieldInsn(Opcodes.GETFIELD, weaver.type, field, descriptorOf(field, "L"));
        }
    }

    private String descriptorOf(String name, String start) {
        return weaver.members.stream().filter(member -> member.startsWith(name + ' ' + start)).findFirst()
                .orElseThrow(() -> new IllegalStateException("it has no " + name)).substring(name.length() + 1);
    }
}
