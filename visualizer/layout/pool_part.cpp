#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

/// A pool: every object that it has made, where each is now, and its ratio filters' verdicts.
class PoolPart : StagePart {
public:
    explicit PoolPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        constexpr float second_pool = 104;
        const auto& pools = snapshot_.pools;
        const bool has_room_for_two = pools.size() > 1 && area.h >= 226 + second_pool;
        auto [heading, body] = panel(area, words::pool_part, has_room_for_two ? 400 : 290);
        if (pools.empty()) {
            const bool is_known =
                snapshot_.recorded.has(trace::Aspect::pools) && !snapshot_.lacks_events;
            remark("no pools", body, is_known ? words::no_pools : words::unknown);
            return;
        }
        const auto at_work = std::ranges::find_if(pools, [this](const trace::PoolState& pool) {
            return pool_of(event_) == trace::PoolName{pool.pool, pool.owner};
        });
        const trace::PoolState* first = &pools.front();
        if (has_room_for_two) {
            Rect lower = body.cut_bottom(second_pool - 10, 10);
            const trace::PoolState& second =
                at_work != pools.end() && at_work != pools.begin() ? *at_work : pools[1];
            add_title(second, lower.cut_top(22, 2));
            add_stores(second, lower);
        } else if (at_work != pools.end()) {
            first = &*at_work;
        }
        add_title(*first, heading);
        body.cut_top(4);
        // Only the classic pool has a stack. It filters what comes back, and not what is new.
        if (first->stack) {
            add_filter(1, body.cut_bottom(38, 2), first->filter, words::filter_before_stack);
            add_filter(0, body.cut_bottom(38, 4), first->queue_filter, words::filter_before_queue);
        } else if (first->queue) {
            add_filter(1, body.cut_bottom(38, 8), first->filter, words::filter_of_new_objects);
        }
        if (body.h > 140) {
            const Rect under = body.cut_bottom(22);
            if (first->reused > 0) {
                add_reuse(*first, under);
            }
        }
        add_stores(*first, body);
    }

private:
    /// What tells a pool's shapes from another's.
    [[nodiscard]] std::int64_t id_of(const trace::PoolState& pool,
                                     text::about::PoolStore store = {}) const {
        return (&pool - snapshot_.pools.data()) * 8 + static_cast<int>(store);
    }

    void add_title(const trace::PoolState& pool, Rect row) const {
        Pen title = pen("pool", id_of(pool));
        const std::string counts = words::made_and_reused(pool.made, pool.reused);
        title.label(row.cut_right(std::min(width(Font::strong, counts), row.w), 10), counts,
                    Font::strong, colours_.text, Align::right);
        title.label_to_fit(row,
                           {words::pool_of(names_[pool.pool], names_[pool.owner]),
                            words::of_thread(names_[pool.owner]), ""},
                           Font::strong, colours_.text, Align::left);
        title.explain(row, text::about::pool(pool, names_));
    }

    struct Store {
        text::Words name;
        std::optional<std::int64_t> objects;
        Colour colour;
        text::about::PoolStore which;
        text::Words origin = "";
    };

    [[nodiscard]] std::vector<Store> stores_of(const trace::PoolState& pool) const {
        using enum text::about::PoolStore;
        std::vector<Store> stores{
            {words::in_use, pool.made - pool.dropped - pool.free, colours_.task, in_use}};
        if (!pool.queue) {
            stores.push_back({words::spare, pool.free, colours_.good, spare});
        } else {
            stores.push_back(
                {words::return_queue, pool.queue, colours_.good, queue, words::from_others});
            stores.push_back(pool.stack ? Store{words::pool_stack, pool.stack, colours_.good, stack}
                                        : Store{words::pool_batch, pool.batch, colours_.good, batch,
                                                words::from_the_owner});
        }
        stores.push_back(
            {words::dropped, pool.dropped, colours_.muted, dropped, words::not_admitted});
        return stores;
    }

    void add_stores(const trace::PoolState& pool, Rect row) const {
        constexpr float gap = 18;
        const std::vector<Store> stores = stores_of(pool);
        const float each = (row.w + gap) / static_cast<float>(stores.size()) - gap;
        for (const Store& store : stores) {
            const Rect rect = row.cut_left(each, gap);
            add_store(store, rect, id_of(pool, store.which));
            // Only the classic pool has one way home, through all its stores.
            using enum text::about::PoolStore;
            if (pool.stack && (store.which == queue || store.which == stack)) {
                pen("way home", id_of(pool, store.which))
                    .arrow(rect.mid_left() - Point{gap, 0}, rect.mid_left(), colours_.muted);
            }
        }
    }

    /// From under the spare objects back to those in use.
    void add_reuse(const trace::PoolState& pool, Rect row) const {
        const float left = row.x + row.w * 0.1F;
        const float right = row.x + row.w * (pool.stack || pool.batch ? 0.625F : 0.375F);
        const float y = row.y + 12;
        Pen way = pen("reuse", id_of(pool));
        way.line({right, row.y}, {right, y}, colours_.good);
        way.line({right, y}, {left, y}, colours_.good);
        way.arrow({left, y}, {left, row.y}, colours_.good);
        way.label({right + 8, row.y + 3, row.right() - right - 8, 17},
                  words::reused_times(pool.reused), Font::small, colours_.good, Align::left);
    }

    void add_store(const Store& store, Rect rect, std::int64_t id) const {
        Pen box = pen("store", id);
        box.explain(rect, text::about::pool_store(store.which));
        const std::int64_t objects = std::max<std::int64_t>(store.objects.value_or(0), 0);
        if (store.objects) {
            box.box(rect, {colours_.well, objects > 0 ? store.colour : colours_.border});
        } else {
            box.dashed_box(rect, {}, colours_.border);
        }
        Rect inside = rect.inset(5, 4);
        box.label(inside.cut_top(17), store.name, Font::caption,
                  objects > 0 ? colours_.text : colours_.muted);
        if (!store.objects) {
            box.label_to_fit(inside.cut_top(19), {words::thread_has_none, words::none}, Font::small,
                             colours_.muted);
            return;
        }
        if (rect.h > 110) {
            box.label_to_fit(inside.cut_top(16), {store.origin, ""}, Font::small, colours_.muted);
        }
        box.label_to_fit(inside.cut_top(19, 2), {text::grouped(objects), text::compact(objects)},
                         Font::prose_strong, objects > 0 ? store.colour : colours_.muted);
        add_objects(pen("objects", id), store.colour, objects, inside.inset(2, 0));
    }

    /// A square for each, as far as there is room.
    static void add_objects(Pen squares, Colour colour, std::int64_t objects, Rect area) {
        constexpr std::int64_t most_squares = 120;
        const float pitch =
            std::clamp(std::floor(std::sqrt(std::max(area.w * area.h, 0.F) / 56)), 9.F, 22.F);
        const auto columns = std::max(static_cast<std::int64_t>(area.w / pitch), std::int64_t{1});
        const auto room =
            std::min(columns * static_cast<std::int64_t>(area.h / pitch), most_squares);
        for (std::int64_t index = 0; index < std::min(objects, room); ++index) {
            const std::int64_t row = index / columns;
            // The last ones fade if they stand for more.
            const bool trails_off = objects > room && index + 3 >= room;
            squares.box({area.x + pitch * static_cast<float>(index % columns),
                         area.y + pitch * static_cast<float>(row), pitch - 2, pitch - 2},
                        {colour.faded(trails_off ? 0.25F : 1), {}, 2});
        }
    }

    /// Its verdicts in order, the newest on the right.
    void add_filter(int id, Rect area, const trace::FilterState& filter, text::Words name) const {
        constexpr float pitch = 11;
        Pen strip = pen("filter", id);
        strip.explain(area, text::about::ratio_filter(filter));
        Rect line = area.cut_top(19, 1);
        const std::string score = filter.judged > 0 ? words::kept_of(filter.kept, filter.judged)
                                                    : say(words::nothing_judged);
        strip.label(line.cut_right(std::min(width(Font::small, score), line.w), 8), score,
                    Font::small, colours_.text, Align::right);
        strip.label_to_fit(line, {name, words::ratio_filter, ""}, Font::small, colours_.muted,
                           Align::left);
        const auto shown =
            std::min({filter.judged, static_cast<std::int64_t>(area.w / pitch), std::int64_t{64}});
        for (std::int64_t age = shown - 1; age >= 0; --age) {
            const bool was_kept = (filter.latest >> age & 1U) != 0;
            pen(id == 0 ? "queue's verdict" : "verdict", filter.judged - age)
                .box(area.cut_left(pitch - 2, 2).centred(pitch - 2, was_kept ? 15 : 7),
                     {was_kept ? colours_.good : colours_.muted, {}, 2});
        }
    }
};

}  // namespace

void lay_out_pool(const StagePart& part, Rect area) { PoolPart(part).lay_out(area); }

}  // namespace highwater::layout
