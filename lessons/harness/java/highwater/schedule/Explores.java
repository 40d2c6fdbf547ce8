package highwater.schedule;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a class of tests that search schedules. The answer then gets its switch points, and the check no reference run. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Explores {
    /** Classes of the lesson's that get switch points too. */
    Class<?>[] alsoIn() default {};
}
