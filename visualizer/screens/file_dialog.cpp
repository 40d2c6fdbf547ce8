#include "visualizer/screens/file_dialog.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::screens {

namespace fs = std::filesystem;
namespace words = text::words;

FileDialog::FileDialog(FileRequest request, std::string drafts)
    : request_(std::move(request)), drafts_(std::move(drafts)) {
    const fs::path suggestion = request_.name_to_save.value_or("");
    enter(suggestion.has_parent_path() ? suggestion.parent_path() : ".");
    name_ = suggestion.filename();
}

void FileDialog::enter(const std::string& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(folder, error);
    listing_ = {"../"};
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const fs::path name = entry->path().filename();
        std::error_code ignored;
        const bool is_folder = entry->is_directory(ignored);
        if (!name.string().starts_with('.') &&
            (is_folder || name.extension() == ".scenario" || name.extension() == ".hwtrace")) {
            listing_.push_back(name.string() + (is_folder ? "/" : ""));
        }
    }
    std::ranges::sort(listing_, {}, [](const std::string& name) {
        return std::pair(!name.ends_with('/'), std::string_view(name));
    });
    problem_ = error ? error.message() : "";
    will_replace_ = false;
}

void FileDialog::choose(const std::string& name) {
    const fs::path path = fs::path(folder_) / name;
    std::error_code ignored;
    needs_focus_ = true;
    if (fs::is_directory(path, ignored)) {
        enter(path);
        name_ = name == name_ ? "" : name_;
    } else if (request_.name_to_save && fs::exists(path, ignored) &&
               !(will_replace_ && name == name_)) {
        name_ = name;
        will_replace_ = true;
        problem_ = words::file_exists;
    } else {
        is_open_ = false;
        request_.on_chosen(path);
    }
}

bool FileDialog::draw(widgets::Ui& ui) {
    const bool stays = ui.dialog({640, 520}, [&](Rect area) {
        ui.label(area.cut_top(30, 4), request_.title, Font::title, ui.colours().text);
        ui.label(area.cut_top(22, 4), text::one_line(folder_), Font::code, ui.colours().muted);
        const Rect buttons = area.cut_bottom(32, 10);
        const auto field = widgets::text_field(ui, area.cut_bottom(32, 10), "name", name_, "",
                                               std::exchange(needs_focus_, false));
        if (field.changed) {
            will_replace_ = false;
            problem_.clear();
        }
        draw_listing(ui, area);
        draw_buttons(ui, buttons, field.entered);
    });
    return stays && is_open_;
}

void FileDialog::draw_listing(widgets::Ui& ui, Rect area) {
    constexpr float row_height = 26;
    ui.box(area, {ui.colours().well, ui.colours().border});
    std::optional<std::string> clicked;
    ui.scrolled("files", area.inset(4, 4), [&](Rect column) {
        for (const std::string& name : listing_) {
            const Rect row = column.cut_top(row_height);
            if (row.bottom() < area.y || row.y > area.bottom()) {
                continue;
            }
            if (widgets::button(ui, row, "", {.flat = true})) {
                clicked = name;
            }
            ui.label(row.inset(8, 0), text::one_line(name), Font::body,
                     name.ends_with('/') ? ui.colours().flushed : ui.colours().text);
        }
        return row_height * static_cast<float>(listing_.size());
    });
    if (clicked) {
        will_replace_ = false;  // Only the button may confirm that.
        choose(*clicked);
    }
}

void FileDialog::draw_buttons(widgets::Ui& ui, Rect row, bool entered) {
    const std::string_view verb = will_replace_           ? words::replace
                                  : request_.name_to_save ? words::save
                                                          : words::open;
    const bool confirmed = widgets::button(ui, row.cut_right(90, 8), verb,
                                           {.selected = true, .enabled = !name_.empty()});
    if (widgets::button(ui, row.cut_right(90, 8), words::cancel)) {
        is_open_ = false;
    }
    std::error_code ignored;
    if (!request_.name_to_save && fs::is_directory(drafts_, ignored) &&
        widgets::button(ui, row.cut_left(90, 12), words::drafts)) {
        enter(drafts_);
    }
    ui.label(row, problem_, Font::body, ui.colours().unflushed);
    if ((confirmed || entered) && !name_.empty()) {
        choose(std::string(name_));
    }
}

}  // namespace highwater::screens
