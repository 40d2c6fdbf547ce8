#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "highwater/trace/snapshot.hpp"

// A channel's figures at one moment, and two ways to keep the moments that matter.
namespace highwater::diagnosis {

/// The figures that no snapshot has, and that are kept up event by event.
struct Counted {
    trace::Load unflushed;
    trace::Load files;                ///< The file regions in the outbound buffer.
    std::int64_t task_count = 0;      ///< Of any kind, on any executor.
    std::int64_t late_writes = 0;     ///< Made while it was unwritable, and still here.
    std::int64_t largest_charge = 0;  ///< Of one message, since it was last writable.
    bool was_found = false;           ///< A checkpoint gave the figures: nobody saw the writes.
};

struct Reading : Counted {
    std::size_t position = 0;
    std::int64_t pending = trace::not_known;
    std::int64_t low_mark = trace::not_known;
    std::int64_t high_mark = trace::not_known;

    trace::Load tasks;
    trace::Load handlers;
    trace::Load flushed;
    std::int64_t task_estimate = 0;  ///< What Netty takes the messages in `tasks` to weigh.
    std::int64_t uncounted = 0;      ///< What `handlers` weigh beyond their share of `pending`.
    trace::NameId holder = 0;        ///< The handler that has most of that.

    std::optional<bool> writable;
    bool is_over_the_marks = false;  ///< They have made it unwritable, whatever a user's bits say.

    [[nodiscard]] bool is_unwritable() const { return !writable.value_or(true); }
    [[nodiscard]] trace::Load held() const;
    /// Handlers hold messages that have yet to make their bytes, such as chunked inputs.
    [[nodiscard]] bool has_streams() const {
        return handlers.messages > 0 && handlers.bytes == 0 && handlers.unweighed == 0;
    }
    [[nodiscard]] bool is_above_mark(std::int64_t bytes) const;
    [[nodiscard]] bool is_far_above_mark(std::int64_t bytes) const;
    /// Too much waits in task queues, if it goes on waiting.
    [[nodiscard]] bool is_backed_up() const;
};

/// The last reading at which some figure was at its highest.
class Peak {
public:
    void offer(std::int64_t figure, const Reading& reading);
    /// Null if none was offered.
    [[nodiscard]] const Reading* get() const { return reading_.get(); }

private:
    std::int64_t figure_ = 0;
    std::unique_ptr<Reading> reading_;  // Most channels have none, and there may be 100,000.
};

struct Episode {
    Reading reading;
    std::int64_t duration_ns = 0;
    bool lasts = false;  ///< It was not over when the run ended.
};

/// Times a condition, by whichever clock its owner goes by.
class Spell {
public:
    explicit Spell(std::int64_t limit_ns) : limit_ns_(limit_ns) {}

    /// Things stood as in `reading` until now.
    void pass_time(std::int64_t clock_ns, const Reading& reading);
    void set(bool holds, std::int64_t clock_ns);
    void finish(std::int64_t clock_ns, const Reading& last);

    [[nodiscard]] std::int64_t age_ns(std::int64_t clock_ns) const;
    /// Of those that are over, however short.
    [[nodiscard]] std::int64_t longest_ns() const { return longest_ns_; }

    /// The one that lasts, if it has reached the limit; else the longest that did; else the one
    /// that lasts, however young; else null.
    [[nodiscard]] const Episode* worst() const { return worst_.get(); }

private:
    std::int64_t limit_ns_;
    std::optional<std::int64_t> since_ns_;
    std::int64_t longest_ns_ = 0;
    std::unique_ptr<Episode> current_;
    std::unique_ptr<Episode> worst_;
};

}  // namespace highwater::diagnosis
