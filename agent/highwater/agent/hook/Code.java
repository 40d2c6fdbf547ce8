package highwater.agent.hook;

import java.util.Set;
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
    private final String type;
    private final Set<String> members;
    private final Owner owner;
    private final Set<Point> placed;

    /** {@code members} has each field's name, a space and its descriptor; and likewise each method's. */
    Code(MethodVisitor out, String type, Set<String> members, Owner owner, String method, String descriptor, Set<Point> placed) {
        this.out = out;
        this.type = type;
        this.members = members;
        this.owner = owner;
        this.method = method;
        this.descriptor = descriptor;
        this.placed = placed;
    }

    /** The descriptor has no packages here, so that it fits a shaded class. */
    boolean is(String name, String shortDescriptor) {
        return method.equals(name) && withoutPackages(descriptor).equals(shortDescriptor);
    }

    boolean classHas(String name) {
        return members.stream().anyMatch(member -> member.startsWith(name + ' '));
    }

    static String withoutPackages(String descriptor) {
        return descriptor.replaceAll("L[^;]*/", "L");
    }

    // A hook takes a subject and then a number. These push them.

    Code none() {
        return with(Opcodes.ACONST_NULL);
    }

    Code local(int slot) {
        out.visitVarInsn(Opcodes.ALOAD, slot);
        return this;
    }

    Code with(int... opcodes) {
        for (int opcode : opcodes) {
            out.visitInsn(opcode);
        }
        return this;
    }

    Code number(long value) {
        out.visitLdcInsn(value);
        return this;
    }

    /** The argument in that slot is an int, a boolean or a long. */
    Code numberIn(int slot, Type sort) {
        out.visitVarInsn(sort.getOpcode(Opcodes.ILOAD), slot);
        return sort.equals(Type.LONG_TYPE) ? this : with(Opcodes.I2L);
    }

    /** The subject and the number are on the stack. */
    void call(Point point) {
        call(point, "at", owner);
    }

    void tally(Point point) {
        call(point, "tallyAt", owner);
    }

    /** The subject is on the stack, and there is no number. */
    void tell(Point point) {
        number(0).call(point);
    }

    void tallyWithoutOwner(Point point) {
        call(point, "tallyAt", Owner.NONE);
    }

    void tellWithoutOwner(Point point) {
        number(0).call(point, "at", Owner.NONE);
    }

    /** The change and the new count are on the stack. */
    void callCounted() {
        local(0).out.visitFieldInsn(Opcodes.GETFIELD, type, "unwritable", descriptorOf("unwritable", "I"));
        local(0).pushOwner(owner);
        out.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "counted", "(JJI" + OBJECT + OBJECT + ")V", false);
        placed.add(Point.COUNT_CHANGED);
    }

    private void call(Point point, String hook, Owner whose) {
        out.visitIntInsn(Opcodes.BIPUSH, point.ordinal());
        pushOwner(whose);
        out.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, hook, "(" + OBJECT + "JI" + OBJECT + ")V", false);
        placed.add(point);
    }

    private void pushOwner(Owner whose) {
        if (whose == Owner.NONE) {
            none();
            return;
        }
        local(0);
        if (whose == Owner.CHANNEL_METHOD) {
            out.visitMethodInsn(Opcodes.INVOKEVIRTUAL, type, "channel", descriptorOf("channel", "()L"), false);
        } else if (whose != Owner.THIS) {
            String field = whose == Owner.OUTER ? "this$0" : "channel";
            out.visitFieldInsn(Opcodes.GETFIELD, type, field, descriptorOf(field, "L"));
        }
    }

    private String descriptorOf(String name, String start) {
        return members.stream().filter(member -> member.startsWith(name + ' ' + start)).findFirst()
                .orElseThrow(() -> new IllegalStateException("it has no " + name)).substring(name.length() + 1);
    }
}
