package highwater.agent;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.util.jar.JarFile;

/**
 * Where the JVM comes in. It puts the jar on the boot class path, where every copy of Netty can see the hooks, and
 * where opening a package to us opens it to none of the service's code. Being loaded from elsewhere, it names none of
 * our other classes.
 */
public final class Agent {
    private static final String SESSION = "highwater.agent.Session";
    private static final long RESERVE = 8 << 20;

    private Agent() {}

    public static void premain(String options, Instrumentation instrumentation) {
        enter("startWithJvm", options, instrumentation);
    }

    public static void agentmain(String options, Instrumentation instrumentation) throws IOException {
        // To load the rest could be the end of a service that is nearly out of heap. See Headroom.
        Runtime jvm = Runtime.getRuntime();
        if (jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() >= RESERVE) {
            enter("attach", options, instrumentation);
        } else if (options != null && options.contains(",out=")) {
            try (OutputStream out = new FileOutputStream(options.substring(options.lastIndexOf(",out=") + ",out=".length()))) {
                out.write("it has less than 8 MB of heap free, which the agent could use up. Take a heap dump".getBytes("UTF-8"));
            }
        }
    }

    /** To throw from here would stop a JVM from starting. */
    private static void enter(String method, String options, Instrumentation instrumentation) {
        try {
            try {
                Class.forName(SESSION, false, null);
            } catch (ClassNotFoundException firstTime) {
                try (JarFile jar = new JarFile(new File(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
                    instrumentation.appendToBootstrapClassLoaderSearch(jar);
                }
            }
            Class<?> session = Class.forName(SESSION, true, null);
            session.getMethod(method, String.class, Instrumentation.class).invoke(null, options, instrumentation);
        } catch (Throwable failure) {
            System.err.println("highwater: the agent did not start: " + (failure.getCause() != null ? failure.getCause() : failure));
        }
    }
}
