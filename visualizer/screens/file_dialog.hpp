#pragma once

#include <string>
#include <vector>

#include "visualizer/screens/screen.hpp"

namespace highwater::screens {

/// Asks which file to open, or under what name to save.
class FileDialog {
public:
    /// `drafts` is a folder to offer a short cut to.
    FileDialog(FileRequest request, std::string drafts);

    /// Returns false once it is closed. If a file was chosen, the request has been told.
    [[nodiscard]] bool draw(widgets::Ui& ui);

private:
    void enter(const std::string& folder);
    void choose(const std::string& name);
    void draw_listing(widgets::Ui& ui, Rect area);
    void draw_buttons(widgets::Ui& ui, Rect row, bool entered);

    FileRequest request_;
    std::string drafts_;
    std::string folder_;
    std::vector<std::string> listing_;  ///< A folder's name ends in a slash.
    std::string name_;
    std::string problem_;
    bool will_replace_ = false;
    bool needs_focus_ = true;
    bool is_open_ = true;
};

}  // namespace highwater::screens
