#include "visualizer/printing/outcome_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "highwater/trace/fields.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::printing {
namespace {

/// As in "m2, m1, m3 to m9".
std::string order_in_words(const std::vector<trace::Id>& messages) {
    std::string order;
    for (std::size_t first = 0; first < messages.size();) {
        std::size_t last = first;
        while (last + 1 < messages.size() && messages[last + 1] == messages[last] + 1) {
            ++last;
        }
        last = last == first + 1 ? first : last;  // Two are no range.
        order += first == 0 ? "" : ", ";
        order += last > first ? words::message_range(messages[first], messages[last])
                              : fmt::format("m{}", messages[first]);
        first = last + 1;
    }
    return order.empty() ? say(words::none_sent) : order;
}

std::vector<std::pair<std::string, std::string>> outcome_of(const trace::Trace& run) {
    using enum trace::EventKind;
    using text::grouped;
    std::int64_t pending = 0;
    std::int64_t peak = 0;
    std::int64_t calls = 0;
    std::int64_t sent = 0;
    std::vector<trace::Id> succeeded;
    std::int64_t failed = 0;
    std::int64_t tasks_made = 0;
    for (const trace::Event& event : run.events) {
        if (const auto change = as<pending_changed>(event)) {
            pending = change->new_value;
            peak = std::max(peak, pending);
        } else if (const auto call = system_call_of(event)) {
            ++calls;
            sent += std::max<std::int64_t>(call->taken, 0);
        } else if (const auto done = as<promise_done>(event); done && event.message != 0) {
            if (run.tables.name(done->outcome) == "ok") {
                succeeded.push_back(event.message);
            } else {
                ++failed;
            }
        } else if (const auto taken = as<pool_taken>(event); taken && !taken->reused) {
            tasks_made += run.tables.name(taken->pool) == "WriteTask" ? 1 : 0;
        }
    }
    return {{words::in_the_end, std::string(before(run.header.title, ".scenario"))},
            {"Netty", run.header.netty},
            {words::pending_at_end, grouped(pending)},
            {words::most_pending, grouped(peak)},
            {words::system_calls, grouped(calls)},
            {words::bytes_sent, grouped(sent)},
            {words::order_sent, order_in_words(succeeded)},
            {words::writes_succeeded, grouped(succeeded.size())},
            {words::writes_failed, grouped(failed)},
            {words::tasks_made, grouped(tasks_made)}};
}

}  // namespace

text::Block outcome_table(const trace::Trace& left, const trace::Trace& right) {
    const auto lefts = outcome_of(left);
    const auto rights = outcome_of(right);
    text::Block table{.kind = text::Block::Kind::table};
    for (std::size_t row = 0; row < lefts.size(); ++row) {
        table.rows.push_back({text::Text{{lefts[row].first}}, text::Text{{lefts[row].second}},
                              text::Text{{rights[row].second}}});
    }
    return table;
}

}  // namespace highwater::printing
