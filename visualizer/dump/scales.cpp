#include "visualizer/dump/scales.hpp"

#include <algorithm>
#include <utility>

#include "visualizer/dump/containers.hpp"

namespace highwater::dump {
namespace {

std::int64_t distance(std::optional<std::int64_t> from, std::optional<std::int64_t> to) {
    return from >= 0 && to > from ? to.value_or(0) - from.value_or(0) : 0;
}

}  // namespace

void Charged::add(std::int64_t bytes, std::int64_t its_charge) {
    *this += {trace::Load::of(1, bytes), its_charge, its_charge};
}

Charged& Charged::operator+=(const Charged& other) {
    load += other.load;
    trace::add(charge, other.charge);
    largest_charge = std::max(largest_charge, other.largest_charge);
    return *this;
}

std::int64_t size_of(const Object& message) {
    constexpr int most_wrappers = 8;
    if (message.is(Sort::file)) {
        return distance(
            message.number(message.has("transferred") ? Field("transferred") : "transfered"),
            message.number("count"));
    }
    Object buffer = message;
    for (int wrappers = 0; buffer.is(Sort::buffer) && wrappers < most_wrappers; ++wrappers) {
        if (buffer.id_in("wrapped") == 0 && buffer.id_in("buf") == 0) {
            return distance(buffer.number("readerIndex"), buffer.number("writerIndex"));
        }
        buffer = buffer.first_of({"wrapped", "buf"});
    }
    return trace::not_known;
}

std::int64_t Scales::weigh(const Object& message) {
    if (!message || message.is(Sort::buffer) || message.is(Sort::file)) {
        return size_of(message);
    }
    if (message.simple_name().find("Chunked") != std::string_view::npos) {
        return 0;  // It has yet to make its bytes.
    }
    if (message.is(Sort::other)) {
        for (const Object& content : parts_of(message)) {
            if (content.is(Sort::buffer)) {
                return size_of(content);
            }
        }
    }
    return weigh_parts(message);
}

std::int64_t Scales::weigh_parts(const Object& message) {
    constexpr int deepest = 4;
    previous_ = std::exchange(current_, {});
    std::int64_t sum = trace::not_known;
    std::vector<std::pair<Object, int>> parts{{message, deepest}};
    while (!parts.empty() && current_.size() < most_parts) {
        const auto [part, depth] = parts.back();
        parts.pop_back();
        const bool is_counted =
            std::ranges::count(current_, part.id()) + std::ranges::count(previous_, part.id()) > 0;
        const bool is_array = part.is(Object::Shape::primitives);
        current_.push_back(part.id());
        std::int64_t weight = is_array ? static_cast<std::int64_t>(part.size()) : size_of(part);
        if (is_counted) {
            weight = is_array || depth == deepest ? 0 : trace::not_known;
        } else if (depth > 0 && (part.is(Sort::other) || part.is(Sort::container))) {
            for (const Object& inner : parts_of(part)) {
                parts.emplace_back(inner, depth - 1);
            }
        }
        if (weight >= 0) {
            sum = std::max<std::int64_t>(sum, 0);
            trace::add(sum, weight);
        }
    }
    return sum;
}

}  // namespace highwater::dump
