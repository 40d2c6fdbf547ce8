package highwater.rig;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Runs the class that its first argument names, on a Netty that is unchanged but that its System.nanoTime is this clock. */
public final class VirtualClock extends ClassLoader {
    public static final String NAME = "highwater/rig/VirtualClock";
    private static final long START = 1_000_000_000;

    private static long nanoseconds = START;

    private VirtualClock() {
        super(getPlatformClassLoader());
    }

    public static long nanoTime() {
        return nanoseconds;
    }

    public static void advance(Duration time) {
        nanoseconds += time.toNanos();
    }

    /** Only when no loop that has timers is in use any more. */
    public static void rewind() {
        nanoseconds = START;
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
            byte[] bytes = file.readAllBytes();
            if (name.startsWith("io.netty.") && new String(bytes, StandardCharsets.ISO_8859_1).contains("nanoTime")) {
                bytes = onThisClock(bytes);
            }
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
                        super.visitMethodInsn(opcode, isClock ? NAME : owner, method, signature, isInterface);
                    }
                };
            }
        }, 0);
        return writer.toByteArray();
    }
}
