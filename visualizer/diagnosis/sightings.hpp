#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "highwater/trace/trace.hpp"

// What the checkpoints of a real service say of one channel, besides what a snapshot keeps; and
// what two of them in a row show about the time between.
namespace highwater::diagnosis {

struct Holding {
    trace::Id handler = 0;
    trace::Fields<trace::EventKind::holding_found> share{};
};

/// Of the latest checkpoint.
struct Sighting {
    trace::Fields<trace::EventKind::backlog_found> backlog{
        .tasks = 0, .largest = 0, .steady = true};
    std::optional<trace::Load> files;
    std::vector<Holding> holdings;
    std::optional<trace::Fields<trace::EventKind::flushes_found>> flushes;
    trace::Id swallower = 0;
    std::optional<trace::Fields<trace::EventKind::replies_found>> replies;
    trace::Id feeder = 0;
};

/// All is false unless the sample just before this one told of the channel too.
struct Lapse {
    bool follows = false;
    bool has_sent_nothing = false;
    bool has_flushed_nothing = false;
    /// Over the last second or more, brought to one second.
    std::int64_t lone_flushes = 0;
    std::int64_t lone_bytes = 0;
};

class Sightings {
public:
    [[nodiscard]] static bool keeps(trace::EventKind kind);
    void note(const trace::Event& statement);
    /// Once for each sample that tells of the channel. They are numbered in order.
    [[nodiscard]] Lapse lapse_until(std::size_t sample, const trace::ChannelState& channel,
                                    std::int64_t now_ns);

    /// For how long every sample has found the same figures.
    [[nodiscard]] std::int64_t still_ns() const { return last_.time_ns - still_since_ns_; }
    /// It has been above its high mark, but always drained again within a second.
    [[nodiscard]] bool fills_only_in_bursts() const { return has_drained_ && !has_stayed_full_; }

    Sighting latest;
    std::map<std::uint32_t, std::int64_t> writers;  ///< How often each frame was seen to write.

private:
    struct Figures {
        std::size_t sample = 0;
        std::int64_t time_ns = 0;
        std::optional<std::int64_t> sent;
        std::optional<std::int64_t> in_kernel;
        std::int64_t pending = 0;
        std::int64_t flushed = 0;
        std::int64_t lone_flushes = 0;
        std::int64_t lone_bytes = 0;
    };

    void count_lone_flushes(const Figures& now, Lapse& lapse);
    void note_fullness(const trace::ChannelState& channel, const Lapse& lapse, std::int64_t now_ns);

    std::optional<std::int64_t> full_since_ns_;
    bool has_drained_ = false;
    bool has_stayed_full_ = false;
    Figures last_;
    Figures a_second_ago_;
    std::int64_t still_since_ns_ = 0;
};

/// Whether the trace is nothing but several samples, with the counts that link one to the next.
[[nodiscard]] bool is_sampled(const trace::Trace& trace);

}  // namespace highwater::diagnosis
