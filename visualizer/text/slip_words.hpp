#pragma once

#include "highwater/text/sentence.hpp"

// The repair for each habit of Java's that goes wrong in C++.
namespace highwater::text::words {

/// For an error that a pattern finds: the names are those that it finds there.
using Repair = Sentence<"name", "other">;

constexpr Repair for_arrow_lambda =
    "A C++ lambda has no arrow: write `[captures](parameters) { ... }`, with all that it uses in "
    "the brackets, and `const Promise& done` as a listener's parameter.";
constexpr Repair for_java_null =
    "C++ has no `null`: write `nullptr` for a pointer or a Ref, and no value at all for a Promise "
    "that starts empty.";
constexpr Repair for_annotation =
    "C++ has no annotations: remove `@Override`, and write `override` after the parameters.";
constexpr Repair for_override_first =
    "`override` comes after the parameters, as in `void flush(...) override`.";
constexpr Repair for_extends_base =
    "C++ names a base class after a colon: write `class {name} : public {other}`.";
constexpr Repair for_access_label =
    "In C++ `{name}:` is a label with a colon, which holds for all the members below it.";
constexpr Repair for_instance_of =
    "C++ has no `instanceof`: write `dynamic_cast<{name}*>(pointer)`, which is null for another "
    "type.";
constexpr Repair for_throws_clause =
    "A C++ function does not list its exceptions: remove `throws` and its types.";
constexpr Repair for_java_super =
    "C++ has no `super`: name the base class, as in `ChannelHandler::{name}(...)`.";
constexpr Repair for_java_import =
    "C++ has no such `import`: remove the line, and keep the starter's #include lines.";
constexpr Repair for_java_synchronized =
    "C++ has no `synchronized`: where threads share something, hold a mutex with `const sim::Lock "
    "lock(mutex_);`.";
constexpr Repair for_java_math =
    "Write `std::{name}` for `Math.{name}`, with two arguments of one type.";
constexpr Repair for_java_print =
    "To print, add `#include <iostream>` and write `std::cout << value << '\\n';`.";
constexpr Repair for_java_exception =
    "C++ has no {name}, and throws without `new`: write `throw std::runtime_error(\"...\");`.";
constexpr Repair for_dot_in_type =
    "A name inside a type is reached with two colons: write `{name}::` for `{name}.`.";
constexpr Repair for_null_object =
    "A {name} is an object and no pointer, so it is never null: keep a `bool` that says whether "
    "you have set it.";
constexpr Repair for_bare_time =
    "A time carries its unit: write `std::chrono::seconds(30)`, or `milliseconds`, for the bare "
    "number.";
constexpr Repair for_bare_wait =
    "A wait has to be told which lock to let go of: hold `sim::Lock lock(mutex_);`, and write "
    "`wait(lock)`.";
constexpr Repair for_functional_method =
    "A `std::function` is called as a function is, with its arguments after its name: leave out "
    "`.{name}`.";
constexpr Repair for_arrow_to_get =
    "`get` belongs to the Ref itself, and not to what it points to: write `{name}.get()`.";
constexpr Repair for_ref_as_pointer =
    "That takes a plain pointer, and you have a Ref: `.get()` gives its pointer.";
constexpr Repair for_pointer_as_object =
    "That gives a pointer, and a variable of type {name} would be the object itself: declare it as "
    "`{name}*`.";
constexpr Repair for_dot_on_pointer =
    "That is a pointer, whose members take an arrow: write `->{name}` for `.{name}`.";
constexpr Repair for_dot_on_ref =
    "That points to an object, whose members take an arrow: write `->{name}` for `.{name}`.";
constexpr Repair for_arrow_on_object = "A {name} is an object and no pointer: write `.` for `->`.";
constexpr Repair for_new_for_shared =
    "`new` gives a bare pointer, which nothing would free: write `std::make_shared<{name}>(...)`.";
constexpr Repair for_new_for_unique =
    "`new` gives a bare pointer, which nothing would free: write `std::make_unique<{name}>(...)`.";
constexpr Repair for_new_for_value =
    "A C++ variable is the object itself, and `new` gives a pointer: leave `new` out.";
constexpr Repair for_this_not_captured =
    "The lambda uses a field or a method of your class: add `this` to its [brackets].";
constexpr Repair for_capture_copies =
    "A bare name in a lambda's brackets is copied, and a {name} cannot be: put `&` before its "
    "name, as in `[this, &context]`.";
constexpr Repair for_traced_increment =
    "That field reports its changes to the stage, and has no `++` or `--`: write += 1 or -= 1.";
constexpr Repair for_traced_copy =
    "That field reports its changes to the stage, and cannot be copied whole: write the value's "
    "type, such as `Entry*`, for `auto`.";
constexpr Repair for_traced_choice =
    "That field reports its changes to the stage, and does not fit in `?:`: write an `if`.";
constexpr Repair for_forbidden_copy =
    "That makes a copy, which a {name} forbids: write `&` after the type or `auto`.";
constexpr Repair for_mixed_min_max =
    "`std::{name}` wants two values of one type: name it, as in `std::{name}<ByteCount>(a, b)`.";
constexpr Repair for_private_constructor =
    "The members of a class are private until a label says otherwise: write `public:` above the "
    "constructor of {name}.";

constexpr Sentence<"java", "ours"> java_member =
    "C++'s containers have no `{java}`: write `{ours}`.";
constexpr Sentence<"java", "ours"> java_poll =
    "C++'s containers have no `{java}`: write `{ours}` and then `.pop_front()`.";
constexpr Sentence<"java", "ours"> java_word = "`{java}` is Java's word: write `{ours}` here.";
constexpr Sentence<"ours", "java"> camel_case =
    "The port spells Netty's names with underscores: write `{ours}` for `{java}`.";
constexpr Sentence<"capture"> not_captured =
    "A C++ lambda sees only what its [brackets] list: add `{capture}` to them.";
constexpr Sentence<"name", "header"> missing_header =
    "`std::{name}` needs its header: add `#include {header}` at the top of the file.";
constexpr Sentence<"type", "field"> field_copies =
    "A field is the object itself, and a {type} cannot be copied into it: declare `{type}& "
    "{field};`, which refers to one.";
constexpr Sentence<"base"> private_base =
    "A base class is private unless you say otherwise: write `public` before {base}.";
constexpr Sentence<"name", "declaration"> overrides_nothing =
    "Your {name} overrides nothing, so the pipeline never calls it: declare it as `{declaration} "
    "override`.";
constexpr Sentence<"type"> throws_pointer =
    "`throw new` throws a pointer, which nobody reads or frees: leave `new` out, and write `throw "
    "{type}(...)`.";
constexpr Sentence<"name"> read_unset =
    "`{name}` is read before it has a value, and in C++ that is garbage: give it one where you "
    "declare it.";
constexpr Sentence<"name"> maybe_read_unset =
    "The compiler warns that `{name}` may be read before it has a value: give it one where you "
    "declare it.";
constexpr Sentence<"type"> narrowed =
    "The compiler warns that a value is narrowed to `{type}`, and this run has numbers beyond that "
    "type: keep sizes in a ByteCount, which has 64 bits.";
constexpr Sentence<"names"> unset_fields =
    "A field that is not initialised starts as garbage in C++, not as zero: declare {names: and | "
    "and } with a value, such as `= 0`, `= false` or `= nullptr`.";
constexpr Sentence<"names"> unset_variables =
    "A variable that is not initialised starts as garbage in C++, not as zero: declare {names: and "
    "| and } with a value, such as `= 0`, `= false` or `= nullptr`.";

}  // namespace highwater::text::words
