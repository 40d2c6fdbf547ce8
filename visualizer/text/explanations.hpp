#pragma once

#include <cstdint>
#include <string>

#include "highwater/trace/list_survey.hpp"
#include "visualizer/text/names.hpp"

// What the reader learns by hovering over a part of the stage.
namespace highwater::text {

struct Explanation {
    std::string title;
    std::string body;
};

enum class Pointer : std::uint8_t { flushed, unflushed, tail };

namespace about {

[[nodiscard]] Explanation thread(const std::string& name);
[[nodiscard]] Explanation executor(const std::string& name, const trace::ExecutorState& executor);
[[nodiscard]] Explanation queue(const trace::ExecutorState& executor);
[[nodiscard]] Explanation task(const trace::TaskState& task, std::int64_t overhead,
                               const Names& names);
[[nodiscard]] Explanation pool(const trace::PoolState& pool, const Names& names);
[[nodiscard]] Explanation handler(const trace::HandlerState& handler,
                                  const trace::ChannelState& channel, const Names& names);
[[nodiscard]] Explanation entry(const trace::EntryState& entry, trace::Standing standing,
                                std::int64_t overhead, const Names& names);
[[nodiscard]] Explanation fold(std::int64_t entries, const std::string& first,
                               const std::string& last);
[[nodiscard]] Explanation pointer(Pointer pointer, const std::string& target, bool dangles);
[[nodiscard]] Explanation promise(trace::Id message, const std::string& outcome);
[[nodiscard]] Explanation pending(std::int64_t total, const trace::PendingParts& parts);
[[nodiscard]] Explanation writability(const trace::ChannelState& channel);
[[nodiscard]] Explanation high_mark(std::int64_t mark);
[[nodiscard]] Explanation low_mark(std::int64_t mark);
[[nodiscard]] Explanation unwritable_bits(std::uint32_t bits);
[[nodiscard]] Explanation spins(const trace::SocketState& socket);
[[nodiscard]] Explanation last_call(const trace::SocketState& socket);
[[nodiscard]] Explanation op_write(bool is_set);
[[nodiscard]] Explanation send_buffer(const trace::SocketState& socket);
[[nodiscard]] Explanation segment(const trace::Segment& segment);
[[nodiscard]] Explanation peer(const trace::SocketState& socket);

}  // namespace about
}  // namespace highwater::text
