#include "visualizer/diagnosis/reading.hpp"

#include <algorithm>
#include <utility>

#include "visualizer/diagnosis/thresholds.hpp"

namespace highwater::diagnosis {

trace::Load Reading::held() const {
    trace::Load all = tasks;
    all += handlers;
    all += unflushed;
    return all += flushed;
}

bool Reading::is_above_mark(std::int64_t bytes) const {
    return high_mark >= 0 && bytes > high_mark;
}

bool Reading::is_far_above_mark(std::int64_t bytes) const {
    return is_above_mark(bytes) && (bytes - 1) / threshold::times_the_mark >= high_mark;
}

bool Reading::is_backed_up() const {
    const bool has_most_bytes =
        tasks.messages > 1 && is_far_above_mark(tasks.bytes) && tasks.bytes > held().bytes / 2;
    return has_most_bytes || task_count >= threshold::many_tasks;
}

void Peak::offer(std::int64_t figure, const Reading& reading) {
    if (!reading_) {
        reading_ = std::make_unique<Reading>();
    } else if (figure < figure_) {
        return;
    }
    figure_ = figure;
    *reading_ = reading;
}

void Spell::pass_time(std::int64_t clock_ns, const Reading& reading) {
    const std::int64_t age = age_ns(clock_ns);
    if (age < limit_ns_ || (current_ && age <= current_->duration_ns)) {
        return;
    }
    if (!current_) {
        current_ = std::make_unique<Episode>(Episode{reading});
    } else if (reading.held().bytes >= current_->reading.held().bytes) {
        current_->reading = reading;
    }
    current_->duration_ns = age;
}

void Spell::set(bool holds, std::int64_t clock_ns) {
    if (holds) {
        since_ns_ = since_ns_.value_or(clock_ns);
        return;
    }
    longest_ns_ = std::max(longest_ns_, age_ns(clock_ns));
    since_ns_.reset();
    if (current_ && (!worst_ || current_->duration_ns > worst_->duration_ns)) {
        worst_ = std::move(current_);
    }
    current_.reset();
}

void Spell::finish(std::int64_t clock_ns, const Reading& last) {
    const std::int64_t age = age_ns(clock_ns);
    if (since_ns_ && (age >= limit_ns_ || !worst_)) {
        worst_ = std::make_unique<Episode>(Episode{last, age, true});
    }
}

std::int64_t Spell::age_ns(std::int64_t clock_ns) const {
    return std::max<std::int64_t>(clock_ns - since_ns_.value_or(clock_ns), 0);
}

}  // namespace highwater::diagnosis
