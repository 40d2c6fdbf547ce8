
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

using text::compact;
using enum trace::EventKind;

/// The other threads, the channel's task queue and its loop, in a row.
class ThreadsPart : StagePart {
public:
    explicit ThreadsPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) {
        auto [heading, body] = panel(area, words::threads, 86);
        Rect row = body.inset(0, 1);
        const bool roomy = row.w > 560;
        producers_ = row.cut_left((roomy ? 104.F : 76.F) * (others_.size() > 2 ? 1.6F : 1), 26);
        loop_ = row.cut_right(roomy ? 124 : 100, 26);

        Pen arrows = pen("thread arrows");
        arrows.arrow(producers_.mid_right(), row.mid_left(), colours_.muted);
        arrows.arrow(row.mid_right(), loop_.mid_left(), colours_.muted);
        add_producers();
        add_loop(heading);
        add_queue(row, {row.x, heading.y, row.w, heading.h});
    }

private:
    [[nodiscard]] std::vector<trace::NameId> all_but_the_loop() const {
        std::vector<trace::NameId> threads;
        std::ranges::remove_copy(view_.cursor.run().threads(), std::back_inserter(threads),
                                 own_loop_);
        return threads;
    }

    [[nodiscard]] BoxStyle thread_style(bool active) const {
        return {colours_.well, active ? colours_.text : colours_.border, 6, active ? 2.F : 1};
    }

    void add_thread(trace::NameId thread, Rect rect, const Activity& activity,
                    text::Explanation explanation) const {
        Pen box = pen("thread", thread);
        box.box(rect, activity.is_stuck ? card_style(colours_.bad, 0, false)
                                        : thread_style(at_work(thread)));
        Rect lines = rect.centred(rect.w - 8, rect.h < 38 ? 18 : 36);
        box.label(lines.cut_top(18, 2), names_[thread],
                  width(Font::strong, names_[thread]) <= lines.w ? Font::strong : Font::small,
                  colours_.text);
        if (lines.h > 0) {
            box.label_to_fit(lines, {activity.words, activity.in_short, ""}, Font::small,
                             activity.is_stuck ? colours_.bad : colours_.muted);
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
        Activity activity = activity_of(thread);
        if (const auto waiting = std::ssize(snapshot_.executor(thread).queue);
            waiting > 0 && !activity.is_stuck) {
            activity.words = words::queued(compact(waiting));
        }
        add_thread(thread, place, activity,
                   snapshot_.executors.contains(thread)
                       ? text::about::executor(names_[thread], snapshot_.executor(thread))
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

    void add_loop(Rect heading) const {
        const trace::ExecutorState& loop = snapshot_.executor(own_loop_);
        add_thread(own_loop_, loop_, activity_of(own_loop_),
                   text::about::executor(names_[own_loop_], loop));
        const Rect place{loop_.x - 20, heading.y, loop_.w + 20, 18};
        if (const auto woken = as<loop_woken>(event_); woken && woken->by_other_thread) {
            const Rect capsule{loop_.x + 10, place.y, loop_.w - 20, place.h};
            Pen signal = pen("wake-up", 0, {.entrance = {producers_.x - loop_.x, 0}});
            signal.box(capsule, {colours_.tint(colours_.good), colours_.good, 9});
            signal.label(capsule, words::wake_up, Font::caption, colours_.good);
        } else if (!loop.timers.empty()) {
            const std::int64_t due = std::ranges::min(loop.timers | std::views::values);
            const std::string delay = text::duration_of_ns(due - snapshot_.time_ns);
            Pen timers = pen("timers");
            timers.label_to_fit(
                place,
                {words::timers_due(std::ssize(loop.timers), delay), words::timer_due(delay), ""},
                Font::small, colours_.unflushed, Align::right);
            timers.explain(place, text::about::timers(std::ssize(loop.timers), delay));
        }
    }

    [[nodiscard]] static std::string length_of(const trace::ExecutorState& loop) {
        if (loop.unlisted != trace::not_known) {
            return text::grouped(std::ssize(loop.queue) + loop.unlisted);
        }
        return loop.queue.empty() ? say(words::unknown)
                                  : words::at_least(text::grouped(loop.queue.size()));
    }

    void add_queue(Rect rect, Rect caption) const {
        const trace::ExecutorState& loop = snapshot_.executor(own_loop_);
        Pen frame = pen("queue");
        frame.dashed_box(rect, colours_.well, colours_.border);
        const auto writes = snapshot_.loads_in_tasks.find(view_.channel);
        const bool is_mixed = others_.size() < 2 && caption.w > 300 &&
                              writes != snapshot_.loads_in_tasks.end() &&
                              writes->second.messages < std::ssize(loop.queue);
        const std::string count =
            is_mixed ? words::queue_with_writes(length_of(loop), writes->second.messages)
                     : words::task_queue(length_of(loop));
        frame.label(caption.cut_left(width(Font::small, count), 12), count, Font::small,
                    colours_.muted, Align::left);
        add_other_queues(caption);
        frame.explain(rect, text::about::queue(loop));

        constexpr float room_for_count = 46;
        Rect free = rect.inset(5, 5);
        auto left = std::ssize(loop.queue);
        for (const trace::TaskState& task : loop.queue) {
            const std::string name = name_of(task);
            const float card = std::min(
                std::max(width(Font::small, name), width(Font::code, charge_of(task))) + 14,
                rect.w - 15 - room_for_count);
            if (free.w < card + (left > 1 ? room_for_count : 0)) {
                Pen fold = pen("more tasks");
                Rect lines = free.cut_right(room_for_count - 4).centred(room_for_count - 4, 32);
                fold.label(lines.cut_top(16), compact(left), Font::caption, colours_.task);
                fold.label(lines, words::folded, Font::small, colours_.task);
                fold.stand_for({"task", task.id, loop.queue.back().id});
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

    [[nodiscard]] std::string name_of(const trace::TaskState& task) const {
        const std::string name = names_.task(task.label, task.message);
        return task.flush && name.find("flush") == name.npos ? words::with_flush(name) : name;
    }

    /// It means something only beside the count that it is a part of.
    [[nodiscard]] bool shows_charge(const trace::TaskState& task) const {
        return task.charge != 0 &&
               (view_.parts.contains(text::Part::gauge) || view_.parts.contains(text::Part::bytes));
    }

    [[nodiscard]] std::string charge_of(const trace::TaskState& task) const {
        const std::int64_t overhead = view_.cursor.channel(task.channel).task_overhead;
        return !shows_charge(task) ? "" : compact(task.charge - overhead) + "+" + compact(overhead);
    }

    void add_task(const trace::TaskState& task, const std::string& name, Rect rect) const {
        Pen card = pen("task", task.id,
                       {producers_.centre() - rect.centre(), loop_.centre() - rect.centre()});
        const bool is_new = event_.kind == task_queued && event_.subject == task.id;
        card.box(rect, card_style(task.message != 0       ? colours_.task
                                  : name == "writability" ? colours_.handler
                                                          : colours_.muted,
                                  task.message, is_new));
        // It is worth a line only where a task or two are looked at closely.
        const bool tells_bit = task.flush && rect.h > 60 &&
                               view_.parts.contains(text::Part::gauge) &&
                               snapshot_.executor(own_loop_).queue.size() <= 2;
        Rect lines = rect.centred(rect.w - 6, tells_bit ? 51.F : shows_charge(task) ? 34.F : 17.F);
        card.label_to_fit(lines.cut_top(17),
                          {name, task.message != 0 ? text::message_name(task.message) : name},
                          Font::small, colours_.text);
        if (shows_charge(task)) {
            card.label(lines.cut_top(17), charge_of(task), Font::code, colours_.task);
        }
        if (tells_bit) {
            card.label_to_fit(lines, {words::sign_bit_set, ""}, Font::small, colours_.text);
        }
        card.explain(
            rect, text::about::task(task, view_.cursor.channel(task.channel).task_overhead, names_),
            task.message);
    }

    trace::NameId own_loop_ = view_.cursor.run().loop_of(view_.channel);
    std::vector<trace::NameId> others_ = all_but_the_loop();
    Rect producers_;
    Rect loop_;
};

}  // namespace

void lay_out_threads(const StagePart& part, Rect area) { ThreadsPart(part).lay_out(area); }

}  // namespace highwater::layout
