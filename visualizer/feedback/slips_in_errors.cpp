// The slips that stop the compiler.

#include <algorithm>
#include <array>
#include <regex>

#include "visualizer/base/strings.hpp"
#include "visualizer/feedback/slips.hpp"
#include "visualizer/text/slip_words.hpp"

namespace highwater::feedback {
namespace {

/// `pattern` is sought in the compiler's error, a newline, and the learner's line.
struct Habit {
    const char* pattern;
    words::Repair repair;  ///< It is given the pattern's first two groups.
};

// clang-format off
constexpr auto habits = std::to_array<Habit>({
    {R"(\n.*[(,=] *(\w+|\([\w ,&]*\))( -> | *-> *\{))", words::for_arrow_lambda},
    {R"(^'null' was not declared)", words::for_java_null},
    {R"(\n.*@Override)", words::for_annotation},
    {R"(^'override' does not name a type)", words::for_override_first},
    {R"(\n.*\bclass (\w+) (?:extends|implements) (\w+))", words::for_extends_base},
    {R"(\n(public|private|protected) +\w)", words::for_access_label},
    {R"(\n.*\binstanceof (\w+))", words::for_instance_of},
    {R"(\n.*\) *throws \w)", words::for_throws_clause},
    {R"(\n.*\bsuper\.(\w+))", words::for_java_super},
    {R"(\nimport [\w.]+)", words::for_java_import},
    {R"(\n.*\bsynchronized\b)", words::for_java_synchronized},
    {R"(\n.*\bMath\.(min|max)\b)", words::for_java_math},
    {R"(\n.*\bSystem\.(out|err)\.print)", words::for_java_print},
    {R"(\n.*\bthrow new (\w+Exception)\b)", words::for_java_exception},
    {R"(^expected primary-expression before '\.' token.*\n.*\b([A-Z]\w+)\.\w)",
     words::for_dot_in_type},
    {R"(^no match for 'operator[!=]=' \(operand types are '(?:const )?(?:\w+::)*(\w+)'.*nullptr_t)",
     words::for_null_object},
    {R"(^cannot convert '(?:long )?int' to '[\w:]*Nanoseconds)", words::for_bare_time},
    {R"(^no matching function for call to '.*ConditionVariable::wait\(\)')", words::for_bare_wait},

    {R"(std::function<.* has no member named '(\w+)')", words::for_functional_method},
    {R"(has no member named 'get'.*\n.*\b(\w+)->get\(\))", words::for_arrow_to_get},
    {R"(^(?:cannot convert '[\w:]*Ref<.*' to '.*\*'|no matching function for call to 'as_buffer\([\w:]*Ref<))",
     words::for_ref_as_pointer},
    {R"(^conversion from '(?:\w+::)*(\w+)\*' to non-scalar type '(?:const )?(?:\w+::)*\1' requested\n(?!.*\bnew\b))",
     words::for_pointer_as_object},
    {R"(^request for member '(\w+)'.* pointer type)", words::for_dot_on_pointer},
    {R"((?:Ref<|Traced<[^,]*\*,|_ptr<).*' has no member named '([a-z_0-9]+)'.*\n.*\.\1\b)",
     words::for_dot_on_ref},
    {R"(^base operand of '->' has non-pointer type '(?:const )?(?:\w+::)*(\w+))",
     words::for_arrow_on_object},

    {R"((?:add_first|add_last|shared_ptr).*\n.*\bnew ([\w:]+(?:<.*>)?))",
     words::for_new_for_shared},
    {R"(unique_ptr.*\n.*\bnew ([\w:]+))", words::for_new_for_unique},
    {R"(^conversion from '.*\*' to non-scalar type '(?!.*Ref<).*\n.*= *new\b)",
     words::for_new_for_value},

    {R"(^'this' was not captured)", words::for_this_not_captured},
    {R"(^use of deleted function '(?:\w+::)*(\w+)::\1\(const .*\n.*[(,=] *\[(?:[^\]]*, *)?(?!this\b)[\w=]+ *[,\]])",
     words::for_capture_copies},

    {R"(declared for postfix|operator(\+\+|--)'.*Traced<)", words::for_traced_increment},
    {R"(^use of deleted function '.*Traced<.*\n.*\bauto\b)", words::for_traced_copy},
    {R"(^operands to '\?:'.*Traced<)", words::for_traced_choice},
    {R"(^use of deleted function '(?:\w+::)*(\w+)::\1\(const )", words::for_forbidden_copy},
    {R"(^no matching function for call to '(min|max)\()", words::for_mixed_min_max},
    {R"(^'(?:.*::)?(\w+)::\1\(.*' is private within)", words::for_private_constructor},
});

constexpr auto java_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"boolean", "bool"}, {"Boolean", "bool"}, {"byte", "std::uint8_t"}, {"Integer", "int"},
    {"Long", "std::int64_t"}, {"String", "std::string"}, {"var", "auto"}, {"final", "const"},
    {"List", "std::vector"}, {"ArrayList", "std::vector"}, {"Queue", "std::deque"},
    {"Deque", "std::deque"}, {"ArrayDeque", "std::deque"}, {"LinkedList", "std::deque"},
    {"Map", "std::map"}, {"HashMap", "std::map"}, {"Runnable", "std::function<void()>"},
    {"AtomicLong", "std::atomic<std::int64_t>"}, {"AtomicInteger", "std::atomic<int>"},
    {"AtomicBoolean", "std::atomic<bool>"}, {"Throwable", "Cause"},
    {"ChannelFuture", "Promise"}, {"ChannelPromise", "Promise"},
});

constexpr auto java_collection_members = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"length", ".size()"}, {"isEmpty", ".empty()"}, {"get", "[index]"},
    {"add", ".push_back(value)"}, {"offer", ".push_back(value)"}, {"peek", ".front()"},
    {"poll", ".front()"},
});
// clang-format on

/// The pattern's first group, if `text` matches.
std::optional<std::string> group_in(const std::string& text, const std::string& pattern) {
    std::smatch found;
    return std::regex_search(text, found, std::regex(pattern)) ? std::optional(found.str(1))
                                                               : std::nullopt;
}

std::optional<std::string> repair_of_habit(const std::string& error_and_line) {
    for (const Habit& habit : habits) {
        if (std::smatch found;
            std::regex_search(error_and_line, found, std::regex(habit.pattern))) {
            return habit.repair(found.str(1), found.str(2));
        }
    }
    return std::nullopt;
}

std::optional<std::string> repair_of_java_word(const std::string& error) {
    const auto word = group_in(error, R"(^'(\w+)' (was not declared|does not name|has not been))");
    for (const auto& [java, ours] : java_words) {
        if (word == java) {
            return words::java_word(java, ours);
        }
    }
    return std::nullopt;
}

std::optional<std::string> repair_of_collection_member(const std::string& error) {
    const auto member =
        group_in(error, R"((?:class|const) std::(?:vector|deque|span)<.* no member named '(\w+)')");
    for (const auto& [java, ours] : java_collection_members) {
        if (member == java) {
            return (java == "poll" ? words::java_poll : words::java_member)(java, ours);
        }
    }
    return std::nullopt;
}

/// Only if the compiler has found the port's name for it.
std::optional<std::string> repair_of_camel_case(const std::string& error) {
    const auto name = group_in(error, R"('([a-z]+[A-Z]\w*)'(; did you mean| was not declared))");
    if (!name || !after(error, "did you mean '" + in_snake_case(*name) + "'")) {
        return std::nullopt;
    }
    return words::camel_case(in_snake_case(*name), *name);
}

std::optional<std::string> repair_of_capture(const std::string& error, const Source& source) {
    const auto name = group_in(error, R"(^'(\w+)' is not captured)");
    if (!name) {
        return std::nullopt;
    }
    // These outlive the lambda, and cannot be copied.
    const std::regex borrowed(R"((Context|Channel|Pipeline|Executor|World) *& *)" + *name + "\\b");
    const bool borrows = std::ranges::any_of(
        source.code(), [&](const std::string& line) { return std::regex_search(line, borrowed); });
    return words::not_captured((borrows ? "&" : "") + *name);
}

std::optional<std::string> repair_of_marked_override(const std::string& error,
                                                     const std::vector<Hook>& hooks) {
    const auto name = group_in(error, R"((\w+)\([^()]*\)( const)?' marked 'override')");
    const auto hook = name ? hook_meant_by(*name, hooks) : std::nullopt;
    return hook ? std::optional(repair_of_override(*name, *hook)) : std::nullopt;
}

/// Only if the compiler knows the header.
std::optional<std::string> repair_of_missing_header(const std::string& error,
                                                    std::string_view output) {
    const auto name = group_in(error, R"(^'(\w+)' (is not a member of|in namespace) 'std')");
    const auto note =
        name ? after(output, "'std::" + *name + "' is defined in header '") : std::nullopt;
    if (!note) {
        return std::nullopt;
    }
    return words::missing_header(*name, before(*note, "'"));
}

/// The compiler cites the constructor, where the copy is made. The repair is at the field.
std::optional<Slip> field_that_copies(const Remark& error, const Source& source) {
    const auto type =
        group_in(error.text, R"(^use of deleted function '(?:\w+::)*(\w+)::\1\(const )");
    if (!type) {
        return std::nullopt;
    }
    for (const auto& [line, name] : source.find("\\b" + *type + R"( +(\w+);)")) {
        if (group_in(source.code_at(error.line), "[:,] *(" + name + ") *[({]")) {
            return Slip{line, words::field_copies(*type, name)};
        }
    }
    return std::nullopt;
}

/// The compiler complains of it only where the class is used.
std::optional<Slip> private_base(const Source& source) {
    const std::regex head(
        R"(^class \w+( final)? *: *(ChannelHandler|MessageToByteEncoder|Client|Gate)\b)");
    for (std::size_t line = 1; line <= source.code().size(); ++line) {
        const std::string code = source.code_at(line);
        if (std::smatch found; std::regex_search(code, found, head)) {
            return Slip{line, words::private_base(found.str(2))};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Slip> slip_behind_errors(const Evidence& evidence) {
    constexpr std::size_t most_errors = 8;  // Later ones mostly follow from the earlier.
    const Source& source = evidence.source;
    std::vector<Remark> errors = source.remarks_in(evidence.compiler_output, "error: ");
    errors.resize(std::min(errors.size(), most_errors));
    for (const Remark& error : errors) {
        if (auto slip = field_that_copies(error, source)) {
            return slip;
        }
        for (const auto& repair :
             {repair_of_habit(error.text + "\n" + source.code_at(error.line)),
              repair_of_java_word(error.text), repair_of_collection_member(error.text),
              repair_of_camel_case(error.text), repair_of_capture(error.text, source),
              repair_of_marked_override(error.text, evidence.hooks),
              repair_of_missing_header(error.text, evidence.compiler_output)}) {
            if (repair) {
                return Slip{error.line, *repair};
            }
        }
    }
    if (after(evidence.compiler_output, "abstract class type")) {
        return certain_slip(evidence);
    }
    return private_base(source);
}

}  // namespace highwater::feedback
