import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;

/** TwoCopies CLASSPATH nio|epoll [CASE...]: a Service, and another on the Netty of a class loader that sees only the JDK. */
public final class TwoCopies {
    private TwoCopies() {}

    public static void main(String[] arguments) throws Exception {
        String[] files = arguments[0].split(":");
        URL[] urls = new URL[files.length];
        for (int index = 0; index < files.length; index++) {
            urls[index] = new File(files[index]).toURI().toURL();
        }
        String[] rest = Arrays.copyOfRange(arguments, 1, arguments.length);
        ClassLoader loader = new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent());
        Service.otherCopy = loader.loadClass("Service").getMethod("start", String[].class).invoke(null, (Object) rest);
        Service.main(rest);
    }
}
