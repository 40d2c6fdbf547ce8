package highwater.agent.hook;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Takes one class's bytecode past its Sites. */
final class Weaver extends ClassVisitor {
    final String type;
    final Sites sites;
    /** Each field's name, a space and its descriptor; and likewise each method's. */
    final Set<String> members;
    private final Weaving.Extent extent;
    private final Set<Point> placed = EnumSet.noneOf(Point.class);
    private boolean hasChanged;

    private Weaver(ClassReader in, ClassVisitor out, Sites sites, Weaving.Extent extent) {
        super(Opcodes.ASM9, out);
        type = in.getClassName();
        members = membersOf(in);
        this.sites = sites;
        this.extent = extent;
    }

    /** Null if there is nothing to add. It throws if the class is not as we know it. */
    static byte[] weave(byte[] original, Sites sites, Weaving.Extent extent) {
        ClassReader reader = new ClassReader(original);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        Weaver weaver = new Weaver(reader, writer, sites, extent);
        reader.accept(weaver, 0);
        for (Point point : sites.essential()) {
            if (!weaver.placed.contains(point)) {
                throw new IllegalStateException("it has no place for " + point);
            }
        }
        return weaver.hasChanged ? writer.toByteArray() : null;
    }

    /** There is a place for that point. Returns whether it is to have its hook. */
    boolean note(Point point, boolean isTallied) {
        boolean isWanted = isTallied || extent == Weaving.Extent.EVERY_EVENT;
        placed.add(point);
        hasChanged |= isWanted;
        return isWanted;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String generic, String[] thrown) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, generic, thrown);
        boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
        if (name.startsWith("<") || (access & Opcodes.ACC_BRIDGE) != 0 || (isStatic && !sites.appliesToStatic(name))) {
            return out;
        }
        Code code = new Code(out, this, name, descriptor);
        return new MethodVisitor(Opcodes.ASM9, out) {
            @Override
            public void visitCode() {
                super.visitCode();
                sites.atStart(code);
            }

            @Override
            public void visitInsn(int opcode) {
                if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                    sites.beforeReturn(code);
                }
                super.visitInsn(opcode);
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String field, String fieldType) {
                if (opcode == Opcodes.GETFIELD) {
                    sites.beforeRead(code, field);
                }
                super.visitFieldInsn(opcode, owner, field, fieldType);
                if (opcode == Opcodes.PUTFIELD) {
                    sites.afterStore(code, field);
                }
            }

            @Override
            public void visitMethodInsn(int opcode, String owner, String method, String signature, boolean isInterface) {
                String call = owner.substring(owner.lastIndexOf('/') + 1) + '.' + method + Code.withoutPackages(signature);
                sites.beforeCall(code, call);
                super.visitMethodInsn(opcode, owner, method, signature, isInterface);
                sites.afterCall(code, call);
            }
        };
    }

    private static Set<String> membersOf(ClassReader reader) {
        Set<String> members = new HashSet<>();
        reader.accept(new ClassVisitor(Opcodes.ASM9) {
            @Override
            public FieldVisitor visitField(int access, String name, String descriptor, String generic, Object value) {
                members.add(name + ' ' + descriptor);
                return null;
            }

            @Override
            public MethodVisitor visitMethod(int access, String name, String descriptor, String generic, String[] thrown) {
                members.add(name + ' ' + descriptor);
                return null;
            }
        }, ClassReader.SKIP_CODE);
        return members;
    }
}
