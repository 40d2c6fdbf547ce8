package highwater.agent.look;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** Opens packages to the agent's own module, and to no other. It is all reflection, since Java 8 has no modules. */
public final class Access {
    private static volatile Instrumentation instrumentation;

    private Access() {}

    public static void grantThrough(Instrumentation given) {
        instrumentation = given;
    }

    static boolean isOpen(Class<?> type) {
        Method getModule;
        try {
            getModule = Class.class.getMethod("getModule");
        } catch (NoSuchMethodException java8) {
            return true;
        }
        try {
            Class<?> module = getModule.getReturnType();
            Object theirs = getModule.invoke(type);
            Object ours = getModule.invoke(Access.class);
            String name = type.getName().substring(0, Math.max(type.getName().lastIndexOf('.'), 0));
            if (!(Boolean) module.getMethod("isOpen", String.class, module).invoke(theirs, name, ours)) {
                Instrumentation.class.getMethod("redefineModule", module, Set.class, Map.class, Map.class, Set.class, Map.class)
                        .invoke(instrumentation, theirs, Collections.emptySet(), Collections.emptyMap(),
                                Collections.singletonMap(name, Collections.singleton(ours)), Collections.emptySet(),
                                Collections.emptyMap());
            }
            return true;
        } catch (ReflectiveOperationException refused) {
            return false;
        }
    }
}
