#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "highwater/trace/name_index.hpp"
#include "highwater/trace/trace.hpp"
#include "visualizer/dump/stacks.hpp"

namespace highwater::dump {

/// A trace of a real service, and the rows of its tables.
class TraceMaker {
public:
    [[nodiscard]] trace::NameId name(std::string_view text);
    /// Zero for null.
    [[nodiscard]] std::uint32_t site_of(const JavaFrame* frame);
    [[nodiscard]] std::uint32_t frame_of(const std::vector<JavaFrame>& stack);
    /// One that can be saved and read again.
    [[nodiscard]] trace::Trace finish(std::string netty) &&;

    std::vector<trace::Event> events;

private:
    trace::Tables tables_;
    trace::NameIndex names_;
};

}  // namespace highwater::dump
