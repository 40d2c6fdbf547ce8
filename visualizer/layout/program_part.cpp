#include <algorithm>
#include <string>

#include "visualizer/layout/stage_part.hpp"
#include "visualizer/text/part_words.hpp"

namespace highwater::layout {
namespace {

/// What the program has noted of its own state. Each note keeps its place for the whole run.
class ProgramPart : StagePart {
public:
    explicit ProgramPart(const StagePart& part) : StagePart(part) {}

    void lay_out(Rect area) const {
        constexpr float gap = 6;
        Rect row = panel(area, words::program_part, 64).body;
        const auto& notes = view_.digest->notes();
        if (notes.empty() || notes.front().changes.front() > view_.cursor.position()) {
            remark("no notes", row, words::no_notes);
            return;
        }
        float wanted = 0;
        for (const Digest::Noted& note : notes) {
            wanted += width_for(note);
        }
        const float room = row.w - gap * static_cast<float>(notes.size() - 1);
        const float stretch = std::min(room / wanted, 1.4F);
        for (const Digest::Noted& note : notes) {
            add_note(note, row.cut_left(width_for(note) * stretch, gap));
        }
    }

private:
    [[nodiscard]] float width_for(const Digest::Noted& note) const {
        return 20 + std::max(width(Font::small, names_[note.name]),
                             width(Font::strong, names_[note.longest_text]));
    }

    void add_note(const Digest::Noted& note, Rect rect) const {
        const auto later = std::ranges::upper_bound(note.changes, view_.cursor.position());
        if (later == note.changes.begin()) {
            return;
        }
        const trace::Event& event = *view_.cursor.run().event_at(*(later - 1));
        const auto [name, text, is_wrong] = as<trace::EventKind::value_noted>(event).value();
        Pen card = pen("note", name);
        card.box(rect, card_style(is_wrong ? colours_.bad : colours_.muted, 0, &event == &event_));
        card.explain(rect, {names_[name], names_[text]});
        Rect lines = rect.centred(rect.w - 6, 38);
        card.label(lines.cut_top(16, 2), names_[name], Font::small, colours_.muted);
        card.label(lines, names_[text],
                   width(Font::strong, names_[text]) <= lines.w ? Font::strong : Font::small,
                   is_wrong ? colours_.bad : colours_.text);
    }
};

}  // namespace

void lay_out_program(const StagePart& part, Rect area) { ProgramPart(part).lay_out(area); }

}  // namespace highwater::layout
