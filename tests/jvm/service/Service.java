import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Service nio|epoll [CASE...]: a loopback service with those cases of Faults, or all. It prints "READY", and then
 * answers each line of its input with one line.
 */
public final class Service {
    private static final List<byte[]> BALLAST = new ArrayList<>(10_000);

    /** The Site of a second Netty in this JVM. */
    static Object otherCopy = "[]";

    private Service() {}

    public static void main(String[] arguments) throws Exception {
        Site site = start(arguments);
        System.out.println("READY");
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = commands.readLine()) != null;) {
            System.out.println(answer(site, line.split(" ", 2)));
        }
        Runtime.getRuntime().halt(0);
    }

    public static Site start(String... arguments) throws Exception {
        Site site = new Site(arguments[0].equals("epoll"));
        plant(site, Arrays.copyOfRange(arguments, 1, arguments.length));
        return site;
    }

    private static void plant(Site site, String... names) throws Exception {
        for (Object cases : new Object[] {new Healthy(site), new Faults(site), Site.withHttp2(site), new Passing(site)}) {
            for (Method method : cases.getClass().getDeclaredMethods()) {
                boolean isCase = Modifier.isPublic(method.getModifiers()) && cases.getClass() != Object.class;
                if (isCase && ((names.length == 0 && !(cases instanceof Passing)) || Arrays.asList(names).contains(method.getName()))) {
                    site.beginCase(method.getName());
                    method.invoke(cases);
                }
            }
        }
        Thread.sleep(1000);  // For the sockets to fill.
    }

    private static Object answer(Site site, String[] words) throws Exception {
        switch (words[0]) {
            case "truth":
                return "[" + site + ',' + otherCopy + ']';
            case "plant":
                plant(site, words[1]);
                return "done";
            case "dump":
                // Dead objects and all, as at an OutOfMemoryError.
                ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class).dumpHeap(words[1], false);
                return "done";
            case "fill":
                fillHeapBut(Long.parseLong(words[1]));
                return "done";
            case "hooks":
                return countHookCalls();
            case "threads":
                return Thread.getAllStackTraces().keySet().stream().filter(thread -> thread.getName().contains("highwater")).count();
            case "collect":
                return isCollected(site.closeFirst(words[1]));
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }

    private static void fillHeapBut(long bytes) {
        Runtime jvm = Runtime.getRuntime();
        for (long spare = Long.MAX_VALUE; spare > 50_000;) {
            System.gc();
            spare = jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() - bytes;
            for (long taken = 0; taken < spare / 2; taken += 10_000) {
                BALLAST.add(new byte[10_000]);
            }
        }
    }

    /** How often Netty calls the agent's hooks in a moment of its traffic. */
    private static long countHookCalls() throws Exception {
        Class<?> hooks = Class.forName("highwater.agent.hook.Hooks");
        Class<?> observer = Class.forName("highwater.agent.hook.Observer");
        AtomicLong calls = new AtomicLong();
        hooks.getMethod("observe", observer).invoke(null, Proxy.newProxyInstance(ClassLoader.getSystemClassLoader(),
                new Class<?>[] {observer}, (proxy, method, given) -> calls.incrementAndGet() < 0 ? proxy : null));
        Thread.sleep(300);
        hooks.getMethod("stopObserving").invoke(null);
        return calls.get();
    }

    private static boolean isCollected(WeakReference<?> reference) throws InterruptedException {
        for (int tries = 0; tries < 10 && reference.get() != null; tries++) {
            Thread.sleep(100);
            System.gc();
        }
        return reference.get() == null;
    }
}
