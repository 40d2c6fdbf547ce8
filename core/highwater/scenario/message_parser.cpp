#include "highwater/scenario/message_parser.hpp"

#include <fmt/format.h>

#include <array>
#include <numeric>

#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

struct MessageKind {
    std::string_view word;
    Payload payload;
};

constexpr auto message_kinds = std::to_array<MessageKind>({
    {"direct", Payload::direct},
    {"heap", Payload::heap},
    {"composite", Payload::composite},
    {"file", Payload::file},
    {"object", Payload::object},
    {"bad-object", Payload::bad_object},
    {"chunked", Payload::chunked},
    {"it", Payload::as_read},
});

std::vector<ByteCount> parse_components(LineReader& line) {
    std::vector<ByteCount> sizes{
        line.quantity(words::a_component_size, {0, limits::message_bytes}).value};
    while (line.rest().starts_with('+')) {
        line.skip_letters(1);
        sizes.push_back(line.quantity(words::a_component_size, {0, limits::message_bytes}).value);
    }
    if (sizes.size() > limits::components) {
        line.fail(words::too_many_components.fact(limits::components));
    }
    if (std::reduce(sizes.begin(), sizes.end()) > limits::message_bytes) {
        line.fail(words::message_too_large.fact(limits::message_bytes));
    }
    return sizes;
}

/// The size comes first, but whoever writes "3 x 1000" hardly means a thousand messages. Only an
/// x that stands apart from the size and joins the count, as in "3 x1000", leaves no doubt.
void expect_size_first(const LineReader& line, std::size_t start, const Quantity& size,
                       bool is_apart) {
    if (!line.sees("x") || (is_apart && is_digit(letter_at(line.rest(), 1)))) {
        return;
    }
    LineReader ahead = line;
    ahead.skip("x");
    const Quantity times = ahead.quantity(words::the_times, {0, limits::java_int});
    if (size.value != times.value && !size.has_unit &&
        (times.has_unit || size.value < times.value)) {
        line.fail(words::size_or_count.fact(ahead.quoted_since(start), size.value, times.value));
    }
}

ByteCount parse_chunk_size(LineReader& line) {
    constexpr ByteCount nettys_default = 8192;
    const ByteCount size =
        line.skip("by") ? line.quantity(words::the_chunk_size, {1, limits::message_bytes}).value
                        : nettys_default;
    line.echo(fmt::format("by {}", size));
    return size;
}

}  // namespace

ByteCount parse_size(LineReader& line, const LineReader::Range& range) {
    const std::size_t start = line.place();
    const std::string_view text = line.rest();
    const Quantity size = line.quantity(words::the_message_size, range);
    if (line.rest().starts_with('+')) {
        line.fail(words::one_size_only);
    }
    expect_size_first(line, start, size, letter_at(text, size.length) == ' ');
    return size.value;
}

Write parse_message(LineReader& line) {
    static const auto kinds = words_in(message_kinds);
    std::string_view kind = line.sees_any(kinds);
    if (kind.empty() && !line.sees_number() && !line.rest().starts_with('-')) {
        line.fail_expecting(words::a_size_or_kind, kinds, advice::for_message);
    }
    if (!kind.empty()) {
        line.skip(kind);
    }
    Write write;
    if (kind == "composite") {
        write.sizes = parse_components(line);
    } else if (kind != "bad-object" && kind != "it") {
        write.sizes = {
            parse_size(line, {0, kind == "file" ? limits::java_int : limits::message_bytes})};
    }
    if (kind.empty()) {
        kind = line.sees_any({"direct", "heap", "file", "object", "chunked"});
        line.skip(kind.empty() ? "direct" : kind);
    }
    write.payload = kind.empty() ? Payload::direct : row_of(kind, message_kinds).payload;
    if (write.payload != Payload::direct) {
        line.echo(kind);
    }
    if (!write.sizes.empty()) {
        line.echo(fmt::format("{}", fmt::join(write.sizes, "+")));
    }
    if (write.payload == Payload::chunked) {
        write.chunk_size = parse_chunk_size(line);
    }
    return write;
}

}  // namespace highwater::scenario
