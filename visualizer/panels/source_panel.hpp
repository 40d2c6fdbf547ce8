#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "visualizer/playback/cursor.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// Text to show in place of a source file that is compiled in.
struct Substitute {
    std::string text;
    std::string note;
    /// It has the file's functions without their bodies, and so not its line numbers.
    bool is_folded = false;

    bool operator==(const Substitute&) const = default;
};

/// Takes a trace::Site's file.
using Substitutes = std::function<std::optional<Substitute>(const std::string&)>;

/// Draws a substitute's note, and returns whether the reader asks to unfold it.
bool draw_note(widgets::Ui& ui, layout::Rect row, const Substitute& substitute);

/// The port's own code, at the line that emitted the current event.
class SourcePanel {
public:
    /// For the files that would give an exercise away, whatever the run. It is asked every frame.
    void fold_with(Substitutes folded) { folded_ = std::move(folded); }
    /// For the files of one run, such as the learner's own. These come first.
    void substitute(Substitutes substitutes) { substitutes_ = std::move(substitutes); }
    /// What stands in for a file, unless the reader has unfolded it.
    [[nodiscard]] std::optional<Substitute> substitute_for(const std::string& file) const;
    void unfold(const std::string& file) { unfolded_.insert(file); }

    void draw(widgets::Ui& ui, layout::Rect area, const playback::Cursor& cursor);

private:
    void load(const std::string& file, std::size_t columns);
    [[nodiscard]] bool knows_lines(const trace::Tables& tables, const trace::Site& site);
    void draw_heading(widgets::Ui& ui, layout::Rect row, const std::string& file_name);
    void draw_rows(widgets::Ui& ui, layout::Rect area, std::size_t line);

    Substitutes folded_;
    Substitutes substitutes_;
    std::set<std::string> unfolded_;

    std::vector<trace::Site> judged_sites_;
    bool has_these_lines_ = true;

    std::string file_;
    std::size_t columns_ = 0;
    Substitute shown_;
    std::vector<layout::CodeRow> rows_;
    std::size_t line_ = 0;
    float top_row_ = 0;
    bool was_copied_ = false;  ///< Since the line last changed.
};

}  // namespace highwater::panels
