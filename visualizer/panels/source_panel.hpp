#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "visualizer/playback/cursor.hpp"
#include "visualizer/playback/source_guide.hpp"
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

/// How many characters fit beside a line's number.
[[nodiscard]] std::size_t code_columns_in(const widgets::Ui& ui, float width);
/// `mark` singles the row out.
void draw_numbered_row(const widgets::Ui& ui, layout::Rect rect, const layout::CodeRow& row,
                       std::optional<layout::Colour> mark);

/// The code at the line that matters to the current event, as a playback::SourceGuide finds it.
class SourcePanel {
public:
    /// For the files that would give an exercise away, whatever the run. It is asked every frame.
    void fold_with(Substitutes folded) { folded_ = std::move(folded); }
    /// What stands in for a file, unless the reader has unfolded it.
    [[nodiscard]] std::optional<Substitute> substitute_for(const std::string& file) const;
    void unfold(const std::string& file) { unfolded_.insert(file); }

    void draw(widgets::Ui& ui, layout::Rect area, const playback::Cursor& cursor);
    /// Only the statement and its file's name, for a stage that has no pane beside it.
    void draw_line(widgets::Ui& ui, layout::Rect row, const playback::Cursor& cursor);

private:
    void follow(const playback::Cursor& cursor);
    void load(const playback::Run& run, std::size_t columns);
    void draw_heading(widgets::Ui& ui, layout::Rect row, const std::string& file_name);
    void draw_rows(widgets::Ui& ui, layout::Rect area, std::size_t line);

    Substitutes folded_;
    std::set<std::string> unfolded_;

    playback::SourceGuide guide_;
    std::weak_ptr<const playback::Run> run_;
    std::size_t position_ = 0;
    playback::SourceLine source_;  ///< At that position of that run.

    std::string file_;
    std::size_t columns_ = 0;
    std::size_t first_line_ = 1;
    Substitute shown_;
    std::vector<layout::CodeRow> rows_;
    std::optional<std::size_t> line_;
    float top_row_ = 0;
    bool was_copied_ = false;  ///< Since the line last changed.
};

}  // namespace highwater::panels
