import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Runs the class that its first argument names on a Netty whose calls of System.nanoTime read this clock. Nothing else in it is changed. */
public final class VirtualClock extends ClassLoader {
    private static long nanoseconds = 1_000_000_000;

    private VirtualClock() {
        super(getPlatformClassLoader());
    }

    public static long nanoTime() {
        return nanoseconds;
    }

    static void advance(long milliseconds) {
        nanoseconds += milliseconds * 1_000_000;
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Object rest = Arrays.copyOfRange(arguments, 1, arguments.length);
        new VirtualClock().loadClass(arguments[0]).getMethod("main", String[].class).invoke(null, rest);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = name.startsWith("io.netty.") ? onThisClock(file.readAllBytes()) : file.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] onThisClock(byte[] bytes) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(bytes).accept(new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, type, generic, thrown)) {
                    @Override
                    public void visitMethodInsn(int opcode, String owner, String method, String signature, boolean isInterface) {
                        boolean isClock = owner.equals("java/lang/System") && method.equals("nanoTime");
                        super.visitMethodInsn(opcode, isClock ? "VirtualClock" : owner, method, signature, isInterface);
                    }
                };
            }
        }, 0);
        return writer.toByteArray();
    }
}
