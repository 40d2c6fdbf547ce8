#include "visualizer/screens/document.hpp"

#include <filesystem>
#include <stdexcept>
#include <utility>

#include "visualizer/course/files.hpp"

namespace highwater::screens {

namespace fs = std::filesystem;

Document::Document(playback::ScenarioText scenario, bool is_own_file, std::string drafts)
    : scenario_(std::move(scenario)),
      is_own_file_(is_own_file),
      saved_text_(scenario_.text),
      drafts_(std::move(drafts)) {
    if (std::error_code ignored;
        fs::equivalent(fs::path(scenario_.file).parent_path(), drafts_, ignored)) {
        draft_file_ = scenario_.file;
        drafted_text_ = std::exchange(saved_text_, {});
        is_own_file_ = false;
    }
    if (!is_own_file_) {
        scenario_.file = fs::path(scenario_.file).filename();
    }
}

Document Document::resume(playback::ScenarioText fallback, std::string drafts) {
    try {
        fs::directory_entry newest;
        for (const fs::directory_entry& draft : fs::directory_iterator(drafts)) {
            if (draft.path().extension() == ".scenario" &&
                (newest.path().empty() || draft.last_write_time() > newest.last_write_time())) {
                newest = draft;
            }
        }
        return {playback::load_scenario(newest.path()), false, drafts};
    } catch (const std::runtime_error&) {
        return {std::move(fallback), false, std::move(drafts)};
    }
}

void Document::edit(std::string text, std::string_view gesture) {
    constexpr std::size_t most_undos = 200;
    if (text == scenario_.text) {
        return;
    }
    if (gesture.empty() || gesture != gesture_) {
        history_.push_back(std::move(scenario_.text));
    }
    if (history_.size() > most_undos) {
        history_.erase(history_.begin());
    }
    gesture_ = gesture;
    scenario_.text = std::move(text);
}

void Document::undo() {
    scenario_.text = std::move(history_.back());
    history_.pop_back();
    gesture_.clear();
}

void Document::save_as(const std::string& file) {
    playback::save_file(file, scenario_.text);
    scenario_.file = file;
    saved_text_ = scenario_.text;
    is_own_file_ = true;
    if (std::error_code ignored; fs::equivalent(file, draft_file_, ignored)) {
        draft_file_.clear();
    }
    keep_draft();
}

void Document::keep_draft() {
    if (drafts_.empty() ||
        (!is_saved() && !draft_file_.empty() && scenario_.text == drafted_text_)) {
        return;
    }
    // A new file each time: another window may have resumed the old one.
    std::string newer;
    if (!is_saved()) {
        const course::FolderLock lock(drafts_);
        newer =
            course::write_without_overwriting(fs::path(drafts_) / "draft.scenario", scenario_.text);
    }
    if (std::error_code ignored; !draft_file_.empty() && draft_file_ != newer &&
                                 fs::exists(draft_file_, ignored) &&
                                 playback::load_scenario(draft_file_).text == drafted_text_) {
        fs::remove(draft_file_, ignored);
    }
    draft_file_ = newer;
    drafted_text_ = scenario_.text;
}

}  // namespace highwater::screens
