#include "visualizer/feedback/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "visualizer/base/strings.hpp"
#include "visualizer/text/check_words.hpp"

namespace highwater::feedback {
namespace {

constexpr std::string_view out_of_time = "highwater: out of time";  // From the exercise's main.

std::string place_in(std::string_view output, const Source& source) {
    return source.quote(source.line_cited_in(output));
}

/// Only if the line that failed uses a variable that the file moves somewhere.
std::string advice_on_moves(std::size_t line, const Source& source) {
    const std::string failed = source.code_at(line);
    for (const std::string& code : source.code()) {
        const std::string name(before(after(code, "std::move(").value_or(""), ")"));
        if (!name.empty() && (after(failed, name + "->") || after(failed, "*" + name))) {
            return "\n" + words::moved_from(name);
        }
    }
    return "";
}

/// Whether a brace that opens on line `first` is still open when line `last` starts.
bool block_reaches(std::size_t first, std::size_t last, const Source& source) {
    std::ptrdiff_t depth = 0;
    for (std::size_t line = first; line < last; ++line) {
        const std::string code = source.code_at(line);
        depth += std::ranges::count(code, '{') - std::ranges::count(code, '}');
        if (depth <= 0) {
            return false;
        }
    }
    return first <= last;
}

/// Only if the line that failed lies in a lambda whose start matches the pattern.
std::string advice_on_lambda(const std::string& pattern, std::size_t line, const Source& source) {
    std::string advice;
    for (const Sighting& lambda : source.find(pattern)) {
        if (block_reaches(lambda.line, line, source)) {
            advice = "\n" + words::lambda_borrows(lambda.line);
        }
    }
    return advice;
}

std::string advice_on_captures(std::size_t line, const Source& source) {
    return advice_on_lambda(R"([(,=]\s*\[[^\]]*&)", line, source);
}

/// A crash does not say that a local was gone, so this asks for more: a lambda that runs later and
/// borrows everything.
std::string advice_on_borrowing_all(std::size_t line, const Source& source) {
    return advice_on_lambda(R"((execute|schedule|listener)\(.*\[&[\],])", line, source);
}

std::string no_advice(std::size_t /*line*/, const Source& /*source*/) { return ""; }

struct Symptom {
    std::string_view sign;
    text::Words meaning;
    std::string (*advice)(std::size_t line, const Source& source) = no_advice;
};

// The first that the output holds decides.
constexpr auto symptoms = std::to_array<Symptom>({
    {"null pointer", words::followed_null, advice_on_moves},
    {"address points to the zero page", words::followed_null, advice_on_moves},
    {"use-after-poison", words::used_recycled},
    {"heap-use-after-free", words::used_freed, advice_on_borrowing_all},
    {"double-free", words::freed_twice},
    {"stack-overflow", words::out_of_stack},
    {"stack-use-after", words::used_dead_local, advice_on_captures},
    {"buffer-overflow", words::overran_array},
    {"hard rss limit exhausted", words::out_of_memory},
    {"allocation-size-too-big", words::out_of_memory},
    {"detected memory leaks", words::leaked},
    {"runtime error:", words::undefined_behaviour},
    {"Assertion", words::broke_assertion},
    {"terminate called", words::exception_escaped},
    {"AddressSanitizer:", words::crashed, advice_on_borrowing_all},
});

/// A sanitizer's report without its map of shadow memory, and with only the first few frames of
/// each stack that belong to no library.
std::string abridged(std::string_view report) {
    constexpr int most_frames = 4;
    std::string kept;
    int frames = 0;
    for (const std::string_view line : split(before(report, "Shadow bytes around"), '\n')) {
        const bool is_frame = trimmed(line).starts_with('#');
        const bool is_library = after(line, "testing::") || after(line, " /usr/") ||
                                after(line, "libsanitizer") || !after(line, "pp:");
        frames = is_frame ? frames + (is_library ? 0 : 1) : 0;
        if (!is_frame || (!is_library && frames <= most_frames)) {
            kept.append(line).push_back('\n');
        }
    }
    return first_lines(trimmed(kept), 20);
}

std::vector<std::string> undefined_functions(std::string_view linker_output) {
    std::vector<std::string> names;
    for (const std::string_view line : split(linker_output, '\n')) {
        const std::string_view quoted = after(line, "undefined reference to ").value_or("");
        if (quoted.size() < 2) {
            continue;
        }
        std::string_view name = before(before(quoted.substr(1, quoted.size() - 2), "("), "[abi:");
        for (const std::string_view scope : {"highwater::", "lessons::"}) {
            name.remove_prefix(name.starts_with(scope) ? scope.size() : 0);
        }
        if (std::ranges::find(names, name) == names.end()) {
            names.emplace_back(name);
        }
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace

std::string first_lines(std::string_view text, std::size_t count) {
    constexpr std::size_t longest_line = 240;
    const std::vector<std::string_view> lines = split(text, '\n');
    std::string result;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (index + 1 == count && lines.size() > count) {
            return result + words::more_lines(lines.size() - index) + "\n";
        }
        const std::string_view line = lines[index];
        result +=
            fmt::format("{:.{}}{}\n", line, longest_line, line.size() > longest_line ? "..." : "");
    }
    return result;
}

std::optional<Diagnosis> diagnose_encoding(const Source& source) {
    if (source.text().starts_with("\xFF\xFE") || source.text().starts_with("\xFE\xFF")) {
        return Diagnosis{course::Verdict::does_not_build,
                         words::saved_as_utf16(source.file().filename().string())};
    }
    return std::nullopt;
}

Diagnosis diagnose_compiling(const Outcome& compiler, const Evidence& evidence) {
    const Source& source = evidence.source;
    const std::string name = source.file().filename();
    if (auto problem = diagnose_encoding(source)) {
        return *problem;
    }
    if (compiler.ending == Ending::timed_out) {
        return {course::Verdict::does_not_build, words::compiler_never_finished(name)};
    }
    std::string message = words::does_not_compile(name);
    if (const auto slip = slip_behind_errors(evidence)) {
        message += ".\n" + slip->repair + source.quote(slip->line);
    } else if (const auto errors = source.remarks_in(compiler.output, "error: "); !errors.empty()) {
        const std::size_t line = errors[0].line;
        message = words::compile_error(name, fmt::format("{:.200}", errors[0].text)) +
                  (line != 0 ? source.quote(line) : place_in(compiler.output, source));
    }
    return {course::Verdict::does_not_build, message, first_lines(compiler.output, 20)};
}

Diagnosis diagnose_linking(const Outcome& linker, const Source& source) {
    const std::vector<std::string> missing = undefined_functions(linker.output);
    if (missing.empty()) {
        return {course::Verdict::does_not_build,
                words::does_not_link(source.file().filename().string()),
                first_lines(linker.output, 12)};
    }
    std::vector<text::Fact> names(missing.size());
    std::ranges::transform(missing, names.begin(), text::verbatim);
    return {course::Verdict::does_not_build, words::not_defined(names)};
}

Diagnosis diagnose_sudden_end(const Outcome& test, const Source& source,
                              const course::CheckLimits& limits) {
    if (const auto stack = after(test.output, out_of_time)) {
        const std::string place = place_in(*stack, source);
        return {course::Verdict::never_finished,
                place.empty() ? words::two_sentences(words::endless_loop, words::loop_is_elsewhere)
                              : say(words::endless_loop) + place};
    }
    if (test.ending == Ending::timed_out) {
        return {course::Verdict::never_finished, words::waited_for_ever(limits.wall_time.count())};
    }
    for (const Symptom& symptom : symptoms) {
        if (const auto at = test.output.find(symptom.sign); at != std::string::npos) {
            // What the learner's code printed long before is no part of the report.
            const std::size_t banner = test.output.rfind("=====\n", at);
            const std::size_t line = test.output.rfind('\n', at) + 1;
            const auto report = std::string_view(test.output)
                                    .substr(banner != std::string::npos ? banner + 6 : line);
            return {course::Verdict::crashed,
                    say(symptom.meaning) + place_in(report, source) +
                        symptom.advice(source.line_cited_in(report), source),
                    abridged(report)};
        }
    }
    return {course::Verdict::crashed,
            test.ending == Ending::signalled ? words::ended_by_signal(::strsignal(test.code))
                                             : words::exited_early(test.code),
            first_lines(test.output, 12)};
}

}  // namespace highwater::feedback
