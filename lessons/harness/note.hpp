#pragma once

#include <optional>
#include <string>
#include <utility>

#include "highwater/trace/emit.hpp"

namespace highwater::lessons {

/// Something of a lesson's program that Netty knows nothing of, for the stage's part "program".
class Note {
public:
    explicit Note(std::string name) : name_(std::move(name)) {}

    /// Only a change is recorded, and only on a simulated thread.
    void show(std::string text, bool is_wrong = false) {
        std::pair next(std::move(text), is_wrong);
        if (trace::enabled() && next != shown_) {
            trace::emit(trace::EventKind::value_noted, 0, {name_}, {next.first}, is_wrong);
            shown_ = std::move(next);
        }
    }

private:
    std::string name_;
    std::optional<std::pair<std::string, bool>> shown_;
};

}  // namespace highwater::lessons
