#pragma once

#include <cstdint>
#include <optional>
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
[[nodiscard]] Explanation pending(const trace::ChannelState& channel,
                                  const trace::PendingParts& parts);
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

// part_explanations.cpp has the rest.

[[nodiscard]] Explanation not_recorded();
[[nodiscard]] Explanation place(trace::Place place, const std::optional<trace::Load>& load);
[[nodiscard]] Explanation really_held(std::int64_t bytes, bool is_all);

[[nodiscard]] Explanation channel(trace::Id id, const Names& names);
[[nodiscard]] Explanation pending_against_mark(const trace::ChannelState& channel);
[[nodiscard]] Explanation auto_read(bool is_on);
[[nodiscard]] Explanation receive_buffer(const trace::InputState& input);
[[nodiscard]] Explanation buffer_of_peer(const trace::SocketState& socket);
[[nodiscard]] Explanation system_call(const trace::SystemCall& call);

enum class PoolStore : std::uint8_t { in_use, spare, queue, stack, batch, dropped };
[[nodiscard]] Explanation pool_store(PoolStore store);
[[nodiscard]] Explanation ratio_filter(const trace::FilterState& filter);

[[nodiscard]] Explanation timers(std::int64_t count, const std::string& delay);
[[nodiscard]] Explanation lock(const std::string& holder);
[[nodiscard]] Explanation check_to_wait();

}  // namespace about
}  // namespace highwater::text
