#include "visualizer/screens/link_trail.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <variant>

#include "visualizer/base/shell.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::screens {

namespace keys = text::keys;

std::optional<course::LessonPage> LinkTrail::follow(widgets::Ui& ui, std::string_view link,
                                                    course::LessonPage from) {
    const std::filesystem::path here =
        reference_ ? reference_->reference().file : from.lesson->folder / "README.md";
    course::Destination destination;
    if (!host_.attempt([&] { destination = course::destination_of(link, here, classroom_); })) {
        return std::nullopt;
    }
    if (const auto* address = std::get_if<course::WebAddress>(&destination)) {
        browse(ui, *address);
        return std::nullopt;
    }
    ui.keep_drawing();
    behind_.push_back({from, std::exchange(reference_, std::nullopt)});
    if (auto* reference = std::get_if<course::Reference>(&destination)) {
        reference_.emplace(std::move(*reference));
        return std::nullopt;
    }
    return std::get<course::LessonPage>(destination);
}

std::optional<course::LessonPage> LinkTrail::draw_way_back(widgets::Ui& ui, Rect& row) {
    const Place& last = behind_.back();
    const std::string label =
        last.reference ? words::back_to_file(last.reference->reference().file.filename().string())
                       : words::back_to_lesson_number(last.page.lesson->number);
    const Rect place =
        row.cut_left(std::min(widgets::button_width(ui, label, Font::small), row.w), 8);
    if (!widgets::button(ui, place, label, {.key = keys::way_back, .font = Font::small})) {
        return std::nullopt;
    }
    ui.keep_drawing();
    const course::LessonPage page = last.page;
    reference_ = std::move(behind_.back().reference);
    behind_.pop_back();
    return page;
}

void LinkTrail::forget() {
    reference_.reset();
    behind_.clear();
}

void LinkTrail::browse(widgets::Ui& ui, const course::WebAddress& address) {
    if (use<Shell>().browse(address.url)) {
        host_.tell(words::sent_to_browser(address.url));
        ui.keep_drawing();
    } else {
        ui.copy(address.url);
        host_.complain(std::runtime_error(words::no_xdg_open(address.url)));
    }
}

void LinkTrail::poll(widgets::Ui& ui) {
    if (const auto url = use<Shell>().take_failure()) {
        ui.copy(*url);
        host_.complain(std::runtime_error(words::xdg_open_failed(*url)));
    }
    if (use<Shell>().may_fail()) {
        ui.keep_drawing();
    }
}

}  // namespace highwater::screens
