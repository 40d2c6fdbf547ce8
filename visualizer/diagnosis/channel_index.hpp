#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "visualizer/diagnosis/summary.hpp"

namespace highwater::diagnosis {

/// Finds a channel's summary by its id. Among 100,000 channels, waiting for memory would take
/// longer than all else, so it also fetches those ahead that the next events will need.
class ChannelIndex {
public:
    explicit ChannelIndex(std::size_t events) : by_small_id_(events / 4) {}

    /// Null at first.
    ChannelSummary*& operator[](trace::Id id) {
        return id < by_small_id_.size() ? by_small_id_[id] : by_large_id_[id];
    }

    [[nodiscard]] ChannelSummary* find(trace::Id id) const {
        if (id < by_small_id_.size()) {
            return by_small_id_[id];
        }
        const auto found = by_large_id_.find(id);
        return found != by_large_id_.end() ? found->second : nullptr;
    }

    // Inline, or GCC drops the calls for having no effect.
    [[gnu::always_inline]] void prefetch_for(std::span<const trace::Event> coming) const {
        constexpr std::size_t soon = 4;
        constexpr std::size_t later = 8;
        if (coming.size() <= later || coming[soon].channel == coming[later].channel) {
            return;
        }
        prefetch(find(coming[later].channel));
        if (const ChannelSummary* channel = find(coming[soon].channel)) {
            prefetch(channel->last_seen);
        }
    }

private:
    template <typename Object>
    [[gnu::always_inline]] static void prefetch(const Object* object) {
        constexpr std::size_t cache_line = 64;
        const auto bytes = std::as_bytes(std::span(object, object != nullptr ? 1 : 0));
        for (std::size_t offset = 0; offset < bytes.size(); offset += cache_line) {
            __builtin_prefetch(&bytes[offset]);
        }
    }

    std::vector<ChannelSummary*> by_small_id_;  // Most recorders count their channels from 1.
    std::unordered_map<trace::Id, ChannelSummary*> by_large_id_;
};

}  // namespace highwater::diagnosis
