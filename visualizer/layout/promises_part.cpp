#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::layout {
namespace {

/// How each write so far has ended, in the order of the calls. Neighbours that fared alike share a
/// card.
class PromisesPart : StagePart {
public:
    explicit PromisesPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        auto [heading, row] = panel(area, words::promises_part, 64);
        constexpr float gap = 6;
        const auto room = static_cast<std::size_t>((row.w + gap) / (104 + gap));
        const bool is_joined = history().writes.size() > room;
        const std::vector<Group> groups = group_writes(is_joined);
        if (groups.empty()) {
            remark("no promises", row,
                   snapshot_.lacks_events ? words::no_write_recorded : words::no_write_yet);
            return;
        }
        add_totals(heading, groups);
        const std::size_t shown = std::min(groups.size(), room);
        const std::span latest = std::span(groups).last(shown);
        // What is spare goes to the cards in proportion to the writes that they stand for.
        const auto cards = static_cast<float>(shown);
        const float least = std::min((row.w + gap) / cards - gap, is_joined ? 60.F : 132.F);
        const float spare = row.w - cards * (least + gap) + gap;
        std::int64_t writes = 0;
        for (const Group& group : latest) {
            writes += group.count;
        }
        const float each_write =
            std::min(spare / static_cast<float>(writes), is_joined ? 48.F : 28.F);
        for (const Group& group : latest) {
            add_card(group,
                     row.cut_left(least + each_write * static_cast<float>(group.count), gap));
        }
    }

private:
    enum class Fate : std::uint8_t { ok, failed, open, untold };

    struct Group {
        trace::Id first = 0;
        trace::Id last = 0;
        std::int64_t count = 1;
        Fate fate{};
        trace::NameId outcome = 0;
        bool is_freed = false;
        std::int64_t torn_off = 0;
    };

    [[nodiscard]] Group group_of(const Digest::Write& write) const {
        const auto is_past = [this](std::size_t at) {
            return at != 0 && at <= view_.cursor.position();
        };
        Group group{.first = write.message,
                    .last = write.message,
                    .fate = Fate::open,
                    .is_freed = is_past(write.freed),
                    .torn_off = write.torn_off};
        if (is_past(write.done)) {
            const trace::Event& done = *view_.cursor.run().event_at(write.done);
            group.outcome = trace::fields_of<trace::EventKind::promise_done>(done).outcome;
            group.fate = names_[group.outcome] == "ok" ? Fate::ok : Fate::failed;
        } else if (write.done == 0 && is_past(write.recycled)) {
            group.fate = Fate::untold;
        }
        return group;
    }

    [[nodiscard]] std::vector<Group> group_writes(bool joins) const {
        std::vector<Group> groups;
        for (const Digest::Write& write : history().writes) {
            if (write.called > view_.cursor.position()) {
                break;
            }
            const Group next = group_of(write);
            if (joins && !groups.empty() && groups.back().fate == next.fate &&
                groups.back().outcome == next.outcome) {
                groups.back().last = next.last;
                ++groups.back().count;
            } else {
                groups.push_back(next);
            }
        }
        return groups;
    }

    void add_totals(Rect row, const std::vector<Group>& groups) const {
        std::array<std::int64_t, 4> totals{};
        for (const Group& group : groups) {
            totals.at(static_cast<std::size_t>(group.fate)) += group.count;
        }
        pen("promise count")
            .label_to_fit(row, {words::promise_totals(totals[0], totals[1], totals[2]), ""},
                          Font::small, colours_.text, Align::right);
    }

    void add_card(const Group& group, Rect rect) const {
        // These two are in the order of Fate.
        const std::array colours{colours_.good, colours_.bad, colours_.muted, colours_.muted};
        const std::array fates{say(words::succeeded), words::failed_as(names_[group.outcome]),
                               say(words::not_done), say(words::void_promise_used)};
        const auto fate = static_cast<std::size_t>(group.fate);
        const trace::Id message = group.count == 1 ? group.first : 0;
        const bool is_new = just(trace::EventKind::promise_done) && event_.message == group.last;
        Pen card = pen("promise", group.first);
        card.box(rect, card_style(colours.at(fate), message, is_new));
        card.explain(rect, text::about::promise(group.last, fates.at(fate)), message);
        // Of a failed write, people doubt it.
        const bool tells_release =
            group.fate == Fate::failed && group.count == 1 && group.is_freed && rect.h >= 56;
        Rect lines = rect.centred(rect.w - 6, tells_release ? 51 : 35);
        const std::string name = group.count == 1 ? text::message_name(group.first)
                                                  : words::from_to(group.first, group.last);
        const std::string counted =
            group.count > 3 ? words::names_and_count(name, group.count) : name;
        card.label_to_fit(lines.cut_top(19),
                          {counted, name, words::writes(group.count), text::compact(group.count)},
                          Font::strong, colours_.text);
        card.label_to_fit(lines.cut_top(16), {fates.at(fate), names_[group.outcome], ""},
                          Font::small, colours.at(fate));
        if (tells_release) {
            card.label_to_fit(lines,
                              {group.torn_off > 0 ? words::never_sent(group.torn_off)
                                                  : say(words::message_released),
                               words::released},
                              Font::small, colours_.text);
        }
    }
};

}  // namespace

void lay_out_promises(const StagePart& part, Rect area) { PromisesPart(part).lay_out(area); }

}  // namespace highwater::layout
