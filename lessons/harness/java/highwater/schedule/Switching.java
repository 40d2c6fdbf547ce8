package highwater.schedule;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Weaves switch points into a set of classes: before each lock, wait, call, and use of a field that can change. */
public final class Switching {
    static final String LOCK = "java/util/concurrent/locks/ReentrantLock";
    static final String TURN_LOCK = "highwater/schedule/TurnLock";

    private final Map<String, ClassNode> classes = new HashMap<>();

    private Switching(Collection<byte[]> originals) {
        for (byte[] bytes : originals) {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, 0);
            classes.put(type.name, type);
        }
    }

    /** Gives the woven classes by their names. */
    public static Map<String, byte[]> weave(Collection<byte[]> originals) {
        Switching switching = new Switching(originals);
        Map<String, byte[]> woven = new HashMap<>();
        switching.classes.forEach((name, type) -> woven.put(name.replace('/', '.'), switching.weave(type)));
        return woven;
    }

    /** Null for a field of a class that is not woven. */
    FieldNode field(String owner, String name) {
        ClassNode type = classes.get(owner);
        return type == null ? null
                : type.fields.stream().filter(field -> field.name.equals(name))
                        .findFirst().orElseGet(() -> field(type.superName, name));
    }

    private byte[] weave(ClassNode type) {
        type.superName = type.superName.equals(LOCK) ? TURN_LOCK : type.superName;
        for (MethodNode method : List.copyOf(type.methods)) {
            MethodReferences.turnIntoLambdas(type, method, classes.keySet());
        }
        for (MethodNode method : type.methods) {
            if ((method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
                new SwitchedMethod(this, type, method).weave();
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }
}
