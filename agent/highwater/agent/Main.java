package highwater.agent;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;

/** The jar on its own: it attaches with the JDK, and leaves a trace to carry away. */
public final class Main {
    private static final String USAGE =
            "usage: java -jar highwater-agent.jar sample|record PID OUT.hwtrace [seconds=N] [channel=ADDRESS]...\n"
            + "   or: java -javaagent:highwater-agent.jar[=limit=16m,dir=FOLDER] ...\n"
            + "Then, on any machine: highwater diagnose OUT.hwtrace";

    private Main() {}

    public static void main(String[] arguments) {
        if (arguments.length < 3 || !arguments[0].matches("sample|record") || !arguments[1].matches("\\d{1,9}")) {
            System.err.println(USAGE);
            System.exit(2);
        }
        try {
            String options = arguments[0] + ',' + String.join(",", Arrays.asList(arguments).subList(3, arguments.length));
            new Options(options + ",out=checked");
            Target target = new Target(arguments[1]);
            target.expectReadyJvm();
            run(target, options, Paths.get(arguments[2]).toAbsolutePath());
            System.out.println("Saved " + arguments[2] + ". Read it with: highwater diagnose " + arguments[2]);
        } catch (IOException | IllegalArgumentException | URISyntaxException failure) {
            System.err.println("Process " + arguments[1] + ": " + failure.getMessage());
            System.exit(2);
        }
    }

    /** The target may be another user's or in a container, so the jar and the trace go through its own /tmp. */
    private static void run(Target target, String options, Path out) throws IOException, URISyntaxException {
        if (!Files.isWritable(out.getParent()) || Files.isDirectory(out)) {
            throw new IOException(out + " cannot be written");
        }
        Path folder = Files.createTempDirectory(target.file("root/tmp"), "highwater-");
        Path jar = folder.resolve("agent.jar");
        Path trace = folder.resolve("trace");
        try {
            Files.copy(Paths.get(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI()), jar);
            Files.setPosixFilePermissions(jar, PosixFilePermissions.fromString("r--r--r--"));
            Files.createFile(trace, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            Files.setOwner(trace, Files.getOwner(target.file("")));
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
            String inside = "/tmp/" + folder.getFileName();
            try {
                attach(target.id, inside + "/agent.jar", options + ",out=" + inside + "/trace");
            } catch (IOException failure) {
                // One JDK may not understand another's answer, though the agent has done its work.
                if (!Files.exists(trace) || Files.size(trace) == 0) {
                    throw failure;
                }
            }
            try (BufferedReader lines = Files.newBufferedReader(trace)) {
                String first = lines.readLine();
                if (first == null || !first.startsWith("{")) {
                    throw new IOException(first != null ? first : "the agent did not start; the JVM's standard error may say why");
                }
            }
            Files.copy(trace, out, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            for (Path path : Arrays.asList(jar, trace, folder)) {
                Files.deleteIfExists(path);
            }
        }
    }

    /** Java 8 has the means to attach in a jar of its own. */
    private static void attach(String id, String jar, String options) throws IOException {
        URL tools = new File(System.getProperty("java.home"), "../lib/tools.jar").toURI().toURL();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {tools})) {
            Class<?> machines = loader.loadClass("com.sun.tools.attach.VirtualMachine");
            Object machine = machines.getMethod("attach", String.class).invoke(null, id);
            machines.getMethod("loadAgent", String.class, String.class).invoke(machine, jar, options);
            machines.getMethod("detach").invoke(machine);
        } catch (InvocationTargetException refused) {
            throw new IOException(refused.getCause().getMessage(), refused);
        } catch (ReflectiveOperationException noJdk) {
            throw new IOException("this Java cannot attach, since it is no JDK. Use a JDK's java, or -javaagent", noJdk);
        }
    }
}
