
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

using text::compact;
using enum trace::EventKind;

/// The other threads, the channel's task queue and its loop in a row; under them, the pools.
class ThreadsPart : StagePart {
public:
    explicit ThreadsPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) {
        auto [heading, body] = panel(area, words::threads);
        const float spare = body.h - 80;
        body.cut_bottom(std::min(spare / 4, 8.F));
        const Rect pools = body.cut_bottom(24, 6);
        Rect row = body.centred(body.w, std::min(body.h - spare / 4, 76.F));
        const bool roomy = row.w > 560;
        producers_ = row.cut_left((roomy ? 104.F : 76.F) * (others_.size() > 2 ? 1.6F : 1), 26);
        loop_ = row.cut_right(roomy ? 124 : 100, 26);

        Pen arrows = pen("thread arrows");
        arrows.arrow(producers_.mid_right(), row.mid_left(), colours_.muted);
        arrows.arrow(row.mid_right(), loop_.mid_left(), colours_.muted);
        add_producers();
        add_loop();
        add_queue(row, {row.x, heading.y, row.w, heading.h});
        add_pools(pools);
        if (const auto woken = as<loop_woken>(event_); woken && woken->by_other_thread) {
            const Rect place{loop_.x + 10, heading.y, loop_.w - 20, 18};
            Pen signal = pen("wake-up", 0, {.entrance = {producers_.x - loop_.x, 0}});
            signal.box(place, {colours_.tint(colours_.good), colours_.good, 9});
            signal.label(place, words::wake_up, Font::caption, colours_.good);
        }
    }

private:
    [[nodiscard]] std::vector<trace::NameId> all_but_the_loop() const {
        std::vector<trace::NameId> threads;
        std::ranges::remove_copy(view_.cursor.run().threads(), std::back_inserter(threads),
                                 own_loop_);
        return threads;
    }

    [[nodiscard]] const trace::ExecutorState& executor(trace::NameId name) const {
        static const trace::ExecutorState unused;
        const auto found = snapshot_.executors.find(name);
        return found != snapshot_.executors.end() ? found->second : unused;
    }

    /// Steps and the peer's doings are not the work of a thread in the program.
    [[nodiscard]] bool at_work(trace::NameId thread) const {
        return thread == event_.thread && event_.kind != step && event_.kind != peer_read &&
               event_.kind != peer_reset && event_.kind != loop_asleep;
    }

    [[nodiscard]] BoxStyle thread_style(bool active) const {
        return {colours_.well, active ? colours_.text : colours_.border, 6, active ? 2.F : 1};
    }

    void add_thread(trace::NameId thread, Rect rect, const std::string& state,
                    text::Explanation explanation) const {
        Pen box = pen("thread", thread);
        box.box(rect, thread_style(at_work(thread)));
        Rect lines = rect.centred(rect.w - 8, rect.h < 44 ? 18 : 38);
        box.label(lines.cut_top(18, 2), names_[thread],
                  width(Font::strong, names_[thread]) <= lines.w ? Font::strong : Font::small,
                  colours_.text);
        if (lines.h > 0) {
            box.label_to_fit(lines, {state, words::running}, Font::small, colours_.muted);
        }
        box.explain(rect, std::move(explanation));
    }

    /// Each has a place of its own for the whole run, but that the last is shared if they are many.
    void add_producers() const {
        if (others_.empty()) {
            Pen box = pen("no thread");
            box.dashed_box(producers_, {}, colours_.border);
            box.label(producers_, words::no_thread, Font::small, colours_.muted);
            return;
        }
        constexpr std::size_t places = 4;
        const float width = others_.size() > 2 ? (producers_.w - 4) / 2 : producers_.w;
        const float height = others_.size() > 1 ? (producers_.h - 4) / 2 : producers_.h;
        for (std::size_t index = 0; index < std::min(others_.size(), places); ++index) {
            const Rect place{index < 2 ? producers_.x : producers_.right() - width,
                             index % 2 == 0 ? producers_.y : producers_.bottom() - height, width,
                             height};
            if (index + 1 == places && others_.size() > places) {
                add_crowd(std::span(others_).subspan(index), place);
            } else {
                add_producer(others_[index], place);
            }
        }
    }

    void add_producer(trace::NameId thread, Rect place) const {
        const auto waiting = std::ssize(executor(thread).queue);
        add_thread(thread, place,
                   waiting > 0 ? words::queued(compact(waiting))
                               : std::string(at_work(thread) ? words::running : words::idle),
                   snapshot_.executors.contains(thread)
                       ? text::about::executor(names_[thread], executor(thread))
                       : text::about::thread(names_[thread]));
    }

    void add_crowd(std::span<const trace::NameId> threads, Rect place) const {
        const auto busy = std::ranges::find_if(threads, [this](auto one) { return at_work(one); });
        Pen box = pen("more threads");
        box.box(place, thread_style(busy != threads.end()));
        box.label(place, words::more(compact(std::ssize(threads))), Font::small, colours_.muted);
        box.explain(place, {words::other_threads(threads.size()),
                            busy != threads.end() ? words::is_running(names_[*busy]) : ""});
    }

    void add_loop() const {
        const trace::ExecutorState& loop = executor(own_loop_);
        std::string state(at_work(own_loop_) ? words::running : words::awake);
        if (loop.running) {
            state = words::running_task(names_.task(loop.running->label, loop.running->message));
        } else if (loop.asleep) {
            state = words::asleep;
        }
        add_thread(own_loop_, loop_, state, text::about::executor(names_[own_loop_], loop));
    }

    void add_queue(Rect rect, Rect caption) const {
        const trace::ExecutorState& loop = executor(own_loop_);
        Pen frame = pen("queue");
        frame.dashed_box(rect, colours_.well, colours_.border);
        const std::string count = words::task_queue(loop.queue.size());
        frame.label(caption.cut_left(width(Font::small, count), 12), count, Font::small,
                    colours_.muted, Align::left);
        add_other_queues(caption);
        frame.explain(rect, text::about::queue(loop));

        constexpr float room_for_count = 46;
        Rect free = rect.inset(5, 5);
        auto left = std::ssize(loop.queue);
        for (const trace::TaskState& task : loop.queue) {
            const std::string name = names_.task(task.label, task.message);
            const float card = std::min(
                std::max(width(Font::small, name), width(Font::code, charge_of(task))) + 14,
                rect.w - 15 - room_for_count);
            if (free.w < card + (left > 1 ? room_for_count : 0)) {
                pen("more tasks")
                    .label(free, words::more(compact(left)), Font::small, colours_.task,
                           Align::right);
                break;
            }
            add_task(task, name, free.cut_right(card, 4));
            --left;
        }
    }

    /// A small box has no room for its own count.
    void add_other_queues(Rect place) const {
        std::vector<trace::NameId> busy;
        std::int64_t tasks = 0;
        for (const auto& [name, other] : snapshot_.executors) {
            if (name != own_loop_ && !other.queue.empty()) {
                busy.push_back(name);
                tasks += std::ssize(other.queue);
            }
        }
        if (!busy.empty() && others_.size() > 1) {
            const std::string count = text::grouped(tasks);
            pen("other queues")
                .label_to_fit(place,
                              {busy.size() == 1 ? words::queued_on(count, names_[busy.front()])
                                                : words::queued_elsewhere(count),
                               words::queued_elsewhere_in_short(compact(tasks)), ""},
                              Font::small, colours_.muted, Align::right);
        }
    }

    [[nodiscard]] std::string charge_of(const trace::TaskState& task) const {
        const std::int64_t overhead = view_.cursor.channel(task.channel).task_overhead;
        return task.charge == 0 ? "" : compact(task.charge - overhead) + "+" + compact(overhead);
    }

    void add_task(const trace::TaskState& task, const std::string& name, Rect rect) const {
        Pen card = pen("task", task.id,
                       {producers_.centre() - rect.centre(), loop_.centre() - rect.centre()});
        const bool is_new = event_.kind == task_queued && event_.subject == task.id;
        card.box(rect, card_style(task.charge != 0 ? colours_.task : colours_.muted, task.message,
                                  is_new));
        Rect lines = rect.centred(rect.w - 6, task.charge != 0 ? 34 : 17);
        card.label(lines.cut_top(17), name, Font::small, colours_.text);
        if (task.charge != 0) {
            card.label(lines, charge_of(task), Font::code, colours_.task);
        }
        card.explain(
            rect, text::about::task(task, view_.cursor.channel(task.channel).task_overhead, names_),
            task.message);
    }

    [[nodiscard]] bool is_in_use(const trace::PoolState& pool) const {
        return pool_of(event_) == trace::PoolName{pool.pool, pool.owner};
    }

    void add_pools(Rect row) const {
        std::vector<trace::PoolState> pools = snapshot_.pools;
        if (pools.empty()) {
            pen("no pools").label(row, words::no_pools, Font::small, colours_.muted, Align::left);
            return;
        }
        // The loop's own go on its side.
        std::ranges::stable_partition(pools, [&](auto& pool) { return pool.owner != own_loop_; });
        const std::size_t room = row.w > 760 ? 3 : 2;
        while (pools.size() > room) {
            pools.erase(is_in_use(pools[1]) ? pools.begin() : pools.begin() + 1);
        }
        const float each = std::min((row.w + 6) / static_cast<float>(pools.size()) - 6, 380.F);
        for (const trace::PoolState& pool : pools) {
            add_pool(pool,
                     pool.owner == own_loop_ ? row.cut_right(each, 6) : row.cut_left(each, 6));
        }
    }

    void add_pool(const trace::PoolState& pool, Rect rect) const {
        const std::int64_t id = std::int64_t{pool.pool} << 24 ^ pool.owner;
        Pen box = pen("pool", id);
        box.box(rect, {colours_.well, is_in_use(pool) ? colours_.task : colours_.border});
        box.explain(rect, text::about::pool(pool, names_));

        Rect line = rect.inset(8, 0);
        const std::string owned = words::pool_of(names_[pool.pool], names_[pool.owner]);
        const std::string name = line.w > 280 ? owned : words::pool(names_[pool.pool]);
        box.label(line.cut_left(std::min(width(Font::small, name), line.w - 70), 6), name,
                  Font::small, colours_.muted, Align::left);
        const Point dots = line.cut_left(3 * 9, 2).mid_left();
        const std::string brief = words::pool_counts(compact(pool.free), compact(pool.made));
        const std::string full = words::pool_counts_with_drops(
            compact(pool.free), compact(pool.made), compact(pool.dropped));
        box.label_to_fit(
            line, {pool.dropped > 0 ? full : brief, brief, words::pool_free(compact(pool.free))},
            Font::small, colours_.text, Align::right);
        for (int dot = 0; dot < 3; ++dot) {
            box.box({dots.x + 9 * static_cast<float>(dot), dots.y - 3.5F, 7, 7},
                    {.fill = dot < pool.free ? colours_.task : colours_.border, .rounding = 2});
        }
        if (is_in_use(pool)) {
            add_traveller(rect);
        }
    }

    /// The object that is leaving a pool for a thread, or coming back from one.
    void add_traveller(Rect pool) const {
        const bool taken = event_.kind == pool_taken;
        const Rect thread = event_.thread == own_loop_ ? loop_ : producers_;
        const float x = taken ? thread.centre().x : pool.centre().x;
        const Rect rect{x - 34, pool.y - 11, 68, 15};
        const auto taking = as<pool_taken>(event_);
        std::string_view word = taking && taking->reused ? words::reused : words::allocated;
        Travel travel{.entrance = pool.centre() - rect.centre()};
        Colour colour = colours_.task;
        if (event_.kind == pool_returned) {
            word = words::returned;
            travel = {thread.centre() - rect.centre(), {0, 14}};
        } else if (event_.kind == pool_dropped) {
            word = words::dropped;
            travel = {.exit = {0, 60}};
            colour = colours_.bad;
        }
        Pen token = pen(taken ? "taken object" : "returned object", event_.subject, travel);
        token.box(rect, {.fill = colour, .rounding = 8});
        token.label(rect, word, Font::caption, colours_.panel);
    }

    trace::NameId own_loop_ = view_.cursor.run().loop_of(view_.channel);
    std::vector<trace::NameId> others_ = all_but_the_loop();
    Rect producers_;
    Rect loop_;
};

}  // namespace

void lay_out_threads(const StagePart& part, Rect area) { ThreadsPart(part).lay_out(area); }

}  // namespace highwater::layout
