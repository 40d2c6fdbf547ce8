#pragma once

#include <cstddef>
#include <optional>

#include "visualizer/course/chapter.hpp"
#include "visualizer/widgets/flow.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// Pictures, predictions and exercises are left to the caller.
void draw_block(const widgets::Ui& ui, widgets::Flow& flow, const course::Block& block,
                layout::Font font = layout::Font::prose);

struct PredictionOutcome {
    layout::Rect card;
    std::optional<std::size_t> chosen;  ///< In this frame.
};

/// `answer` is the choice that the reader has made, if any.
PredictionOutcome draw_prediction(widgets::Ui& ui, widgets::Flow& flow,
                                  const course::Prediction& prediction,
                                  std::optional<std::size_t> answer);

}  // namespace highwater::panels
