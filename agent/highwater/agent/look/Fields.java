package highwater.agent.look;

import highwater.agent.trace.Teller;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Reads fields by name. No method of the service is called, so no lock is taken and nothing changes. */
public final class Fields {
    private Fields() {}

    /** Null if there is no such object or no such field. */
    public static Object get(Object object, String name) {
        return object == null ? null : read(Shape.of(object).fields.get(name), object);
    }

    public static Object get(Object object, String name, String inner) {
        return get(get(object, name), inner);
    }

    /** For a field that has had several names. */
    public static Object firstOf(Object object, String... names) {
        for (String name : names) {
            Object value = get(object, name);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** Teller.UNKNOWN if there is none. */
    public static long number(Object object, String name) {
        return asNumber(get(object, name));
    }

    public static boolean flag(Object object, String name) {
        return Boolean.TRUE.equals(get(object, name));
    }

    public static boolean has(Object object, String name) {
        return object != null && Shape.of(object).fields.containsKey(name);
    }

    /** The name of its class, without the package. */
    public static String nameOf(Object object) {
        return Shape.of(object).simpleName;
    }

    /** All that its fields point at. */
    static List<Object> referencesOf(Object object) {
        List<Object> values = new ArrayList<>();
        for (Field field : Shape.of(object).references) {
            Object value = read(field, object);
            if (value != null) {
                values.add(value);
            }
        }
        return values;
    }

    static Object read(Field field, Object object) {
        try {
            return field == null ? null : field.get(object);
        } catch (IllegalAccessException closed) {
            return null;
        }
    }

    static long asNumber(Object value) {
        return value instanceof Integer || value instanceof Long ? ((Number) value).longValue() : Teller.UNKNOWN;
    }
}
