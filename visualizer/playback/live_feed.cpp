#include "visualizer/playback/live_feed.hpp"

#include <string>
#include <utility>

#include "visualizer/text/live_words.hpp"
#include "visualizer/text/numbers.hpp"

namespace highwater::playback {
namespace {

constexpr double seconds_between_clips = 0.08;

LiveFeed::Clip clip_of(live::Recent recent) {
    std::string remark;
    if (recent.dropped > 0) {
        remark = words::ring_begins_here(recent.dropped);
    }
    return {std::make_shared<const Run>(std::move(recent.trace), std::move(remark), recent.start),
            recent.dropped};
}

}  // namespace

LiveFeed::LiveFeed(const live::Settings& settings, ByteCount memory_cap)
    : connection_(use<Network>().connect(
          settings, {.memory_cap = memory_cap, .ring_capacity = ring_capacity})) {}

std::optional<LiveFeed::Clip> LiveFeed::poll(double seconds, bool wait) {
    seconds_until_due_ -= seconds;
    if (wait || (seconds_until_due_ <= 0 && !worker_.status())) {
        seconds_until_due_ = seconds_between_clips;
        ask_for_clip();
    }
    worker_.poll(wait);
    return std::exchange(arrived_, std::nullopt);
}

void LiveFeed::ask_for_clip() {
    const auto work = [this](const OnProgress&) {
        return [this, clip = clip_of(connection_->recent())] {
            const std::size_t events = clip.dropped + clip.run->size();
            if (std::exchange(events_seen_, events) != events) {
                arrived_ = clip;
            }
        };
    };
    // Only a lack of memory can fail it, and the next clip may have better luck.
    worker_.start({.work = work, .on_error = [](const std::exception&) {}});
}

}  // namespace highwater::playback
