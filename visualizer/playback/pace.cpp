#include "visualizer/playback/pace.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

namespace highwater::playback {
namespace {

using trace::EventKind;

enum class Interest : std::uint8_t { none, shows, matters };

bool is_one_of(EventKind kind, std::initializer_list<EventKind> kinds) {
    return std::ranges::count(kinds, kind) > 0;
}

/// The story of a run, whichever parts are on the stage.
bool matters(EventKind kind) {
    using enum EventKind;
    return is_one_of(kind, {write_called,       flush_called,
                            close_called,       shutdown_called,
                            unwritable_changed, flush_deferred,
                            socket_sent,        socket_sent_file,
                            peer_read,          peer_reset,
                            output_shut_down,   socket_closed,
                            task_rejected,      entry_cancelled,
                            cancel_refused,     distances_asked,
                            marks_set,          auto_read_set,
                            wait_began,         signal_sent,
                            timer_fired,        gap});
}

bool shows_in(text::Part part, EventKind kind) {
    using enum EventKind;
    using text::Part;
    switch (part) {
        case Part::program: return kind == value_noted;
        case Part::channels:
            return is_one_of(kind, {entry_created, entry_recycled, peer_sent, socket_received});
        case Part::lanes:
            return is_one_of(
                kind, {lock_wanted, lock_taken, lock_released, wait_ended, writability_checked,
                       writability_fired, thread_acted, thread_ended, task_queued, task_started});
        case Part::threads:
            return is_one_of(kind, {task_queued, task_started, loop_woken, loop_asleep, timer_set,
                                    timer_cancelled});
        case Part::pool:
            return is_one_of(kind, {pool_taken, pool_returned, pool_dropped, pool_batch_set,
                                    pool_filtered, pool_queue_filtered});
        case Part::pipeline:
            return is_one_of(kind,
                             {handler_added, handler_removed, handler_entered, handler_skipped,
                              message_encoded, message_copied, handler_holds, writability_fired});
        case Part::bytes:
            return is_one_of(
                kind, {task_queued, message_encoded, handler_holds, entry_created, entry_recycled});
        case Part::buffer:
            return is_one_of(kind, {entry_created, flushed_entry_set, entry_progressed,
                                    entry_recycled, buffer_detached});
        case Part::list:
            return is_one_of(kind, {entry_created, entry_next_set, entry_progressed, entry_recycled,
                                    flushed_entry_set, unflushed_entry_set, tail_entry_set,
                                    flushed_count_set, buffer_detached});
        case Part::promises: return is_one_of(kind, {promise_done, listener_called});
        case Part::socket:
            return is_one_of(kind, {write_loop_began, spins_left_set, gather_limit_set,
                                    op_write_set, flush_forced});
        case Part::send_buffer: return is_one_of(kind, {send_buffer_set, op_write_set});
        case Part::gauge: return is_one_of(kind, {pending_changed, writability_fired});
        case Part::wire:  // All that it shows matters.
        case Part::source: break;
    }
    return false;
}

Interest interest_in(EventKind kind, const text::Parts& parts) {
    if (matters(kind)) {
        return Interest::matters;
    }
    const auto shows_it = [&](const text::PartName& name) {
        return (parts.empty() || parts.contains(name.part)) && shows_in(name.part, kind);
    };
    return std::ranges::any_of(text::part_names, shows_it) ? Interest::shows : Interest::none;
}

/// Events of one sort tell the reader the same thing.
auto sort_of(const trace::Event& event, std::size_t run) {
    return std::tuple(event.kind, event.thread, run);
}

/// The share of its time that an event gets when so many of its sort have gone before it, or
/// are to come. It falls fast enough for any number of them to take a bounded time.
double novelty(std::size_t before, std::size_t after) {
    const std::size_t from_either_end = std::min(before, after + 1);
    return std::pow(static_cast<double>(std::max<std::size_t>(from_either_end, 1)), -1.5);
}

struct Share {
    Interest interest = Interest::none;
    double seconds = 0;
};

std::vector<Share> wishes_of(std::span<const Beat> beats, const text::Parts& parts) {
    constexpr double to_read = 2;
    constexpr double to_watch = 1;
    struct Tally {
        Interest interest{};
        std::size_t before = 0;
        std::size_t after = 0;
    };
    std::map<decltype(sort_of({}, 0)), Tally> tallies;
    for (const Beat& beat : beats) {
        for (std::size_t run = 0; run < beat.size(); ++run) {
            if (beat[run] != nullptr) {
                ++tallies[sort_of(*beat[run], run)].after;
            }
        }
    }
    for (auto& [sort, tally] : tallies) {
        tally.interest = interest_in(std::get<EventKind>(sort), parts);
    }
    std::vector<Share> wishes;
    for (const Beat& beat : beats) {
        Share& wish = wishes.emplace_back();
        for (std::size_t run = 0; run < beat.size(); ++run) {
            if (beat[run] == nullptr) {
                continue;
            }
            Tally& tally = tallies[sort_of(*beat[run], run)];
            const double share = novelty(tally.before++, --tally.after);
            if (tally.interest != Interest::none) {
                const double whole = tally.interest == Interest::matters ? to_read : to_watch;
                wish = {std::max(wish.interest, tally.interest),
                        std::max(wish.seconds, whole * share)};
            }
        }
    }
    return wishes;
}

using Shares = std::vector<Share*>;

double seconds_of(const Shares& shares) {
    return std::accumulate(shares.begin(), shares.end(), 0.0,
                           [](double sum, const Share* share) { return sum + share->seconds; });
}

/// Shrinks them alike, until they fit. Returns what they then take.
double shrink(const Shares& shares, double budget) {
    const double wanted = seconds_of(shares);
    for (Share* share : shares) {
        share->seconds *= wanted > budget ? budget / wanted : 1;
    }
    return std::min(wanted, budget);
}

/// Gives each a fair look or none. The most novel are served first, and of those the latest.
void ration(Shares shares, double budget) {
    constexpr double fair_look = 0.6;
    std::ranges::reverse(shares);
    std::ranges::stable_sort(shares, std::greater(), &Share::seconds);
    shrink(shares, budget);
    for (Share* share : shares) {
        const double look = std::max(share->seconds, fair_look);
        share->seconds = budget > 0 ? look : 0;
        budget -= look;
    }
}

void fit(std::span<Share> shares, double budget) {
    constexpr double least_for_sights = 4;
    constexpr double most_for_repeated_sights = 3;
    Shares story;
    Shares sights;
    Shares repeated_sights;
    for (Share& share : shares) {
        if (share.interest == Interest::matters) {
            story.push_back(&share);
        } else if (share.interest == Interest::shows) {
            (share.seconds < shortest_glance_seconds ? repeated_sights : sights).push_back(&share);
        }
    }
    budget -= shrink(repeated_sights, most_for_repeated_sights);
    budget -= shrink(story, budget - least_for_sights);
    ration(std::move(sights), budget);
}

/// A moment's blur is only a flicker, so the stage goes straight to what follows it.
void drop_flickers(std::vector<double>& seconds) {
    constexpr double shortest_blur = 1;
    const auto is_seen = [](double stay) { return stay >= shortest_glance_seconds; };
    for (auto blur = seconds.begin(); blur != seconds.end();) {
        const auto end = std::find_if(blur, seconds.end(), is_seen);
        if (std::accumulate(blur, end, 0.0) < shortest_blur) {
            std::fill(blur, end, 0);
        }
        blur = std::find_if_not(end, seconds.end(), is_seen);
    }
}

}  // namespace

std::vector<double> pace(std::span<const Beat> beats, const text::Parts& parts) {
    constexpr double finale_seconds = 4;
    std::vector<Share> shares = wishes_of(beats, parts);

    // However crowded the page is, what leads up to its point is not hurried.
    std::span<Share> body = shares;
    double budget = longest_page_seconds;
    while (!body.empty() && longest_page_seconds - budget < finale_seconds) {
        budget -= body.back().seconds;
        body = body.first(body.size() - 1);
    }
    fit(body, budget);

    std::vector<double> seconds(shares.size());
    std::ranges::transform(shares, seconds.begin(), &Share::seconds);
    drop_flickers(seconds);
    return seconds;
}

}  // namespace highwater::playback
