#pragma once

#include "visualizer/course/links.hpp"
#include "visualizer/panels/prose.hpp"
#include "visualizer/screens/screen.hpp"

namespace highwater::screens {

/// A page of the manual, a source file or a folder that a link has led to.
class ReferenceView {
public:
    explicit ReferenceView(course::Reference reference) : reference_(std::move(reference)) {}

    [[nodiscard]] const course::Reference& reference() const { return reference_; }
    [[nodiscard]] panels::OpenFolds& open_folds() { return open_folds_; }

    /// The file's name, and a button that copies its path.
    void draw_heading(widgets::Ui& ui, Rect row, Host& host) const;
    /// `source` knows whether the file is an answer that must stay folded.
    void draw(widgets::Ui& ui, Rect area, panels::Prose& prose, panels::SourcePanel& source);

private:
    void draw_blocks(widgets::Ui& ui, widgets::Flow& flow, panels::Prose& prose, float top);

    course::Reference reference_;
    panels::OpenFolds open_folds_;
    bool is_new_ = true;
};

}  // namespace highwater::screens
