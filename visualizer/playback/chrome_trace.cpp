#include "visualizer/playback/chrome_trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <ostream>
#include <set>
#include <utility>
#include <vector>

#include "highwater/trace/schema.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::playback {
namespace {

using enum trace::EventKind;

using trace::json_string;

class ChromeWriter {
public:
    ChromeWriter(std::ostream& out, const Run& run) : out_(out), run_(run) {}

    void write() {
        out_ << R"({"traceEvents":[)" << '\n'
             << fmt::format(R"({{"ph":"M","pid":1,"name":"process_name","args":{{"name":{}}}}})",
                            json_string(run_.trace().header.title));
        trace::Snapshot snapshot = run_.timeline().snapshot_after(0);
        for (const trace::Event& event : run_.trace().events) {
            snapshot.apply(event);
            const std::size_t position = snapshot.events_applied;
            const auto checkpoint = run_.checkpoint_at(position);
            // A checkpoint is one moment, at which the counters get their values.
            if (!checkpoint || position == checkpoint->before + 1) {
                now_ = std::max(now_ + 1, event.time_ns / 1000);
            }
            if (!checkpoint) {
                add(event, snapshot);
            } else if (position == checkpoint->end) {
                add({.kind = checkpoint_ended}, snapshot);
            }
            add_counters(event);
            if (!checkpoint || position == checkpoint->end) {
                mark_the_unknown(event.thread);
            }
        }
        for (auto& [thread, track] : tracks_) {
            unwind(thread, track, 0);
        }
        out_ << "\n]}\n";
    }

private:
    struct Track {
        std::vector<std::uint32_t> frames;  // Those that are open, outermost first.
        std::int64_t last_event_at = 0;
    };

    // An event has a microsecond to itself. A viewer may sort records of one time in any order, so
    // these are the nanoseconds within it at which its calls begin, it happens, and its calls end.
    static constexpr std::size_t deepest = 256;
    static constexpr std::size_t happens_at = 300;
    static constexpr std::size_t arrows_at = 500;
    static constexpr std::size_t outermost_ends_at = 999;

    struct Time {
        std::int64_t microseconds = 0;
        std::size_t nanoseconds = 0;
    };

    void record(char phase, trace::NameId thread, Time time, const std::string& rest) {
        // A thread whose id is the process's would be taken for the main one.
        out_ << fmt::format(",\n{{\"ph\":\"{}\",\"pid\":1,\"tid\":{},\"ts\":{}.{:03}{}}}", phase,
                            std::int64_t{thread} + 2, time.microseconds, time.nanoseconds, rest);
    }

    void unwind(trace::NameId thread, Track& track, std::size_t depth) {
        for (; track.frames.size() > depth; track.frames.pop_back()) {
            record('E', thread, {track.last_event_at, outermost_ends_at + 1 - track.frames.size()},
                   "");
        }
    }

    /// Ends the calls that the event is no longer within, and begins those that it is.
    void follow_calls(const trace::Event& event, Track& track) {
        const trace::Tables& tables = run_.trace().tables;
        std::vector<std::uint32_t> frames;
        for (auto frame = event.frame; frame != 0 && frames.size() < deepest;
             frame = tables.frames[frame].caller) {
            frames.push_back(frame);
        }
        std::ranges::reverse(frames);
        const auto shared = static_cast<std::size_t>(
            std::ranges::mismatch(frames, track.frames).in1 - frames.begin());
        unwind(event.thread, track, shared);
        for (std::size_t depth = shared; depth < frames.size(); ++depth) {
            record('B', event.thread, {now_, depth},
                   R"(,"name":)" + json_string(tables.name(tables.frames[frames[depth]].function)));
        }
        track.frames = std::move(frames);
        track.last_event_at = now_;
    }

    void add(const trace::Event& event, const trace::Snapshot& after) {
        const auto [track, is_new] = tracks_.try_emplace(event.thread);
        if (is_new) {
            const std::string name = event.thread != 0 ? run_.names()[event.thread]
                                                       : std::string(words::no_thread_track);
            record('M', event.thread, {},
                   fmt::format(R"(,"name":"thread_name","args":{{"name":{}}})", json_string(name)));
        }
        follow_calls(event, track->second);
        record(
            'X', event.thread, {now_, happens_at},
            fmt::format(R"(,"dur":0.4,"cat":"{}","name":{},"args":{{"event":{},"narration":{}}})",
                        trace::schema_of(event.kind).name,
                        json_string(text::brief(event, run_.names()).words), after.events_applied,
                        json_string(text::narrate(event, after, run_.names()))));

        const auto arrow = [&] {
            return fmt::format(R"(,"cat":"task","name":"task","id":{},"bp":"e")", event.subject);
        };
        if (event.kind == task_queued) {
            queued_.insert(event.subject);
            record('s', event.thread, {now_, arrows_at}, arrow());
        } else if (event.kind == task_started && queued_.erase(event.subject) == 1) {
            record('f', event.thread, {now_, arrows_at}, arrow());
        }
    }

    void counter(trace::NameId thread, trace::Id channel, std::string_view name,
                 std::int64_t value) {
        record('C', thread, {now_, happens_at},
               fmt::format(R"(,"name":"channel {}","args":{{"{}":{}}})", channel, name, value));
    }

    void add_counters(const trace::Event& event) {
        if (const auto pending = as<pending_changed>(event)) {
            counter(event.thread, event.channel, "pending", pending->new_value);
            counted_.insert(event.channel);
            doubted_.erase(event.channel);
            if (unknown_.erase(event.channel) == 1) {
                counter(event.thread, event.channel, "unknown", 0);
            }
        } else if (const auto bits = as<unwritable_changed>(event)) {
            counter(event.thread, event.channel, "unwritable", bits->new_value != 0 ? 1 : 0);
        } else if (starts_afresh(event)) {
            doubted_.merge(std::exchange(counted_, {}));
        } else if (event.kind == gap || event.kind == channel_found) {
            doubted_.insert(counted_.extract(event.channel));
        }
    }

    /// A counter keeps its last value on the screen, so a further one says that this is stale.
    void mark_the_unknown(trace::NameId thread) {
        for (const trace::Id channel : std::exchange(doubted_, {})) {
            counter(thread, channel, "unknown", 1);
            unknown_.insert(channel);
        }
    }

    std::ostream& out_;
    const Run& run_;
    std::int64_t now_ = 0;  // Microseconds.
    std::map<trace::NameId, Track> tracks_;
    std::set<trace::Id> queued_;
    // The channels that have a counter: it is right, a checkpoint may yet renew it, or it is stale.
    std::set<trace::Id> counted_;
    std::set<trace::Id> doubted_;
    std::set<trace::Id> unknown_;
};

}  // namespace

void write_chrome_trace(std::ostream& out, const Run& run) { ChromeWriter(out, run).write(); }

}  // namespace highwater::playback
