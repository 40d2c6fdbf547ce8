package highwater.check;

import highwater.schedule.Explores;
import highwater.schedule.Switching;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A lesson's tests, compiled with one answer to its exercise. */
public final class Program {
    /** A method that is marked as a test. */
    public record Case(String className, String method) {}

    /** The name of the learner's file, as a stack has it. */
    final String answerFile;
    final Set<String> answersClasses = new TreeSet<>();
    private final Map<String, byte[]> classes = new HashMap<>();
    private final List<Case> tests = new ArrayList<>();
    private final Set<String> alsoSwitched = new TreeSet<>();
    private boolean explores;

    Program(String answerFile) {
        this.answerFile = answerFile;
    }

    /** In the order written. */
    public List<Case> tests() {
        return tests;
    }

    /** Whether the tests search schedules. */
    boolean explores() {
        return explores;
    }

    void addFromAnswer(String name, byte[] bytes) {
        classes.put(name, bytes);
        answersClasses.add(name);
    }

    /** Reflection would not keep the order of the methods. */
    void addFromLesson(String name, byte[] bytes) {
        classes.put(name, bytes);
        new ClassReader(bytes).accept(new ClassVisitor(Opcodes.ASM9) {
            @Override
            public AnnotationVisitor visitAnnotation(String annotation, boolean isVisible) {
                boolean isExplores = annotation.equals(Type.getDescriptor(Explores.class));
                explores |= isExplores;
                return !isExplores ? null : new AnnotationVisitor(Opcodes.ASM9) {
                    @Override public AnnotationVisitor visitArray(String key) { return this; }
                    @Override public void visit(String key, Object type) { alsoSwitched.add(((Type) type).getClassName()); }
                };
            }

            @Override
            public MethodVisitor visitMethod(int access, String method, String type, String generic, String[] thrown) {
                return new MethodVisitor(Opcodes.ASM9) {
                    @Override
                    public AnnotationVisitor visitAnnotation(String annotation, boolean isVisible) {
                        if (annotation.equals("Lhighwater/trial/Test;")) {
                            tests.add(new Case(name, method));
                        }
                        return null;
                    }
                };
            }
        }, ClassReader.SKIP_CODE);
    }

    /** Once all the classes are there. */
    void weave() {
        if (explores) {
            classes.putAll(Switching.weave(Stream.concat(answersClasses.stream(), alsoSwitched.stream()).map(classes::get).toList()));
        }
        for (String name : answersClasses) {
            ClassWriter guarded = new ClassWriter(0);
            new ClassReader(classes.get(name)).accept(new Guarding(guarded), 0);
            classes.put(name, guarded.toByteArray());
        }
    }

    /** With static fields that no earlier test has touched. */
    ClassLoader loadAnew() {
        return new ClassLoader(Program.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                if (bytes == null) {
                    throw new ClassNotFoundException(name);
                }
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
    }
}
