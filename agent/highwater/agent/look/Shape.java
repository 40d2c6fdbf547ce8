package highwater.agent.look;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields of one class, with those that it inherits. */
final class Shape {
    private static final ClassValue<Shape> SHAPES = new ClassValue<Shape>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return new Shape(type);
        }
    };

    final Sort sort;
    final String simpleName;
    final Map<String, Field> fields = new HashMap<>();
    final Map<String, Field> constants = new HashMap<>();
    final List<Field> references = new ArrayList<>();

    private Shape(Class<?> type) {
        String name = type.getName().replaceFirst("\\$\\$Lambda.*", "\\$\\$Lambda");
        simpleName = name.substring(name.lastIndexOf('.') + 1);
        try {
            for (Field field : type.getDeclaredFields()) {
                add(field);
            }
        } catch (LinkageError aFieldsClassIsMissing) {
            fields.clear();
        }
        Sort own = Object[].class.isAssignableFrom(type) ? Sort.CONTAINER : Sort.named(name);
        if (type.getSuperclass() != null) {
            Shape parent = SHAPES.get(type.getSuperclass());
            parent.fields.forEach(fields::putIfAbsent);
            references.addAll(parent.references);
            own = own == Sort.OTHER ? parent.sort : own;
        }
        // Other libraries have an AbstractChannel too.
        sort = own == Sort.CHANNEL && !fields.containsKey("unsafe") ? Sort.OTHER : own;
    }

    static Shape of(Object object) {
        return SHAPES.get(object.getClass());
    }

    static Shape ofClass(Class<?> type) {
        return SHAPES.get(type);
    }

    private void add(Field field) {
        // To try would be refused, or on Java 9 to 15 be warned of in the service's log.
        if (!Access.isOpen(field.getDeclaringClass())) {
            return;
        }
        field.setAccessible(true);
        if (Modifier.isStatic(field.getModifiers())) {
            constants.put(field.getName(), field);
            return;
        }
        fields.put(field.getName(), field);
        if (!field.getType().isPrimitive()) {
            references.add(field);
        }
    }
}
