package highwater.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** A reference such as {@code condition::signalAll} makes its call from no woven code, so it gets a method of its own. */
final class MethodReferences implements Opcodes {
    private MethodReferences() {}

    static void turnIntoLambdas(ClassNode type, MethodNode method, Set<String> wovenClasses) {
        int line = 0;
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof LineNumberNode number) {
                line = number.line;
            } else if (node instanceof InvokeDynamicInsnNode site && site.bsm.getName().equals("metafactory")
                    && site.bsmArgs[1] instanceof Handle target
                    && !wovenClasses.contains(target.getOwner()) && opcodeOf(target) != NOP) {
                MethodNode lambda = lambdaFor(target, Type.getArgumentTypes(site.desc), "reference$" + type.methods.size(), line);
                type.methods.add(lambda);
                site.bsmArgs[1] = new Handle(H_INVOKESTATIC, type.name, lambda.name, lambda.desc, (type.access & ACC_INTERFACE) != 0);
            }
        }
    }

    private static MethodNode lambdaFor(Handle target, Type[] captured, String name, int line) {
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        if (target.getTag() != H_INVOKESTATIC) {
            parameters.add(0, captured.length > 0 ? captured[0] : Type.getObjectType(target.getOwner()));
        }
        Type result = Type.getReturnType(target.getDesc());
        MethodNode lambda = new MethodNode(ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, name,
                Type.getMethodDescriptor(result, parameters.toArray(Type[]::new)), null, null);
        Label start = new Label();
        lambda.visitLabel(start);
        lambda.visitLineNumber(line, start);
        for (Type parameter : parameters) {
            lambda.visitVarInsn(parameter.getOpcode(ILOAD), lambda.maxLocals);
            lambda.maxLocals += parameter.getSize();
        }
        lambda.visitMethodInsn(opcodeOf(target), target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        lambda.visitInsn(result.getOpcode(IRETURN));
        return lambda;
    }

    /** NOP for a constructor. */
    private static int opcodeOf(Handle target) {
        return switch (target.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
            case H_INVOKEINTERFACE -> INVOKEINTERFACE;
            default -> NOP;
        };
    }
}
