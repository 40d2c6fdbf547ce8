#pragma once

#include <string>
#include <vector>

#include "visualizer/playback/loading.hpp"

namespace highwater::screens {

/// A scenario that is being edited. Unsaved text is kept as a draft, so that quitting loses
/// nothing.
class Document {
public:
    /// Drafts go in the folder `drafts`; if that is empty, none are kept. Unless `is_own_file`,
    /// the scenario's file only lends its name, and saving asks for another.
    Document(playback::ScenarioText scenario, bool is_own_file, std::string drafts);

    /// The newest draft or, if there is none, `fallback`.
    [[nodiscard]] static Document resume(playback::ScenarioText fallback, std::string drafts);

    [[nodiscard]] const playback::ScenarioText& scenario() const { return scenario_; }
    [[nodiscard]] bool is_own_file() const { return is_own_file_; }
    [[nodiscard]] bool is_saved() const { return scenario_.text == saved_text_; }

    /// Edits in a row with the same `gesture` are undone together; an empty one stands alone.
    void edit(std::string text, std::string_view gesture = {});
    [[nodiscard]] bool can_undo() const { return !history_.empty(); }
    void undo();

    // These two throw if they cannot write.
    void save_as(const std::string& file);
    /// Brings the draft up to date, or removes it if all is saved.
    void keep_draft();

private:
    playback::ScenarioText scenario_;
    bool is_own_file_;
    std::string saved_text_;
    std::vector<std::string> history_;
    std::string gesture_;
    std::string drafts_;
    std::string draft_file_;
    std::string drafted_text_;
};

}  // namespace highwater::screens
