package highwater.check;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds a method that is meant for Netty to call, and that overrides nothing. */
final class Overrides {
    /** Two names that agree so far are taken for one. No two of Netty's do, but for a prefix of the other. */
    private static final int LETTERS_THAT_TELL = 11;

    private Overrides() {}

    static Optional<String> slipIn(Program program) throws ClassNotFoundException {
        ClassLoader loader = program.loadAnew();
        for (String name : program.answersClasses) {
            Class<?> type = Class.forName(name, false, loader);
            for (Method own : ChannelHandler.class.isAssignableFrom(type) ? type.getDeclaredMethods() : new Method[0]) {
                Optional<Method> meant = Arrays.stream(ChannelDuplexHandler.class.getMethods())
                        .filter(hook -> takesAContext(hook) && stem(hook).equals(stem(own)))
                        .max(Comparator.comparing(hook -> hook.getName().equals(own.getName())));
                if (meant.isPresent() && takesAContext(own) && Modifier.isPublic(own.getModifiers()) && !overrides(own)) {
                    return Optional.of(advice(own, meant.get(), type));
                }
            }
        }
        return Optional.empty();
    }

    private static String advice(Method own, Method meant, Class<?> type) {
        boolean isOfTheOtherSide = own.getName().equals(meant.getName())
                && Arrays.equals(own.getParameterTypes(), meant.getParameterTypes());
        String side = ChannelInboundHandler.class.isAssignableFrom(type) ? "outbound" : "inbound";
        return "Netty never calls your `" + own.getName() + "`, since it overrides nothing. " + (isOfTheOtherSide
                ? "To get " + side + " calls as well, extend ChannelDuplexHandler."
                : "Put @Override on it, and see how its name or its parameters differ from Netty's.");
    }

    private static boolean takesAContext(Method method) {
        return method.getParameterCount() > 0 && method.getParameterTypes()[0] == ChannelHandlerContext.class;
    }

    private static String stem(Method method) {
        String name = method.getName().replace("_", "").toLowerCase(Locale.ROOT);
        return name.substring(0, Math.min(name.length(), LETTERS_THAT_TELL));
    }

    private static boolean overrides(Method own) {
        for (Class<?> base = own.getDeclaringClass().getSuperclass(); base != null; base = base.getSuperclass()) {
            if (Arrays.stream(base.getDeclaredMethods()).anyMatch(inherited -> inherited.getName().equals(own.getName())
                    && (own.getName().endsWith("0") || Arrays.equals(inherited.getParameterTypes(), own.getParameterTypes())))) {
                return true;
            }
        }
        return own.getDeclaringClass().getSuperclass() == Object.class;  // It implements the interface itself.
    }
}
