#include "visualizer/dump/trace_maker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "highwater/trace/largest_value.hpp"

namespace highwater::dump {

trace::NameId TraceMaker::name(std::string_view text) {
    constexpr std::size_t longest = 1000;
    return names_.intern(text.substr(0, longest), tables_.names);
}

std::uint32_t TraceMaker::site_of(const JavaFrame* frame) {
    if (frame == nullptr) {
        return 0;
    }
    tables_.sites.push_back({frame->file, static_cast<std::uint32_t>(std::max(frame->line, 0)),
                             frame->type + '.' + frame->method});
    return static_cast<std::uint32_t>(tables_.sites.size() - 1);
}

std::uint32_t TraceMaker::frame_of(const std::vector<JavaFrame>& stack) {
    std::uint32_t caller = 0;
    for (const auto& [type, method, file, line] : std::views::reverse(stack)) {
        const std::string place = line > 0 ? fmt::format("{}:{}", file, line) : "";
        tables_.frames.push_back({name(fmt::format("{}.{}({})", type, method, place)), caller});
        caller = static_cast<std::uint32_t>(tables_.frames.size() - 1);
    }
    return caller;
}

trace::Trace TraceMaker::finish(std::string netty) && {
    // Only a damaged dump has such numbers.
    for (trace::Event& event : events) {
        for (std::int64_t& value : event.values) {
            value = std::clamp(value, -trace::largest_value, trace::largest_value);
        }
    }
    return {{.title = "", .netty = std::move(netty), .time = trace::TimeKind::real, .recorded = {}},
            std::move(tables_),
            std::move(events)};
}

}  // namespace highwater::dump
