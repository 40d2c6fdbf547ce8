#pragma once

#include <functional>
#include <string>
#include <utility>

#include "highwater/scenario/budget.hpp"

namespace highwater::scenario {

/// Internal: passes a transcript's events on, for as long as the run is within its limits.
class Reporter {
public:
    using Log = std::function<void(const std::string& event)>;

    /// The budget must outlive it. `log` may be empty.
    Reporter(Log log, const Budget& budget, bool names_channels)
        : log_(std::move(log)), budget_(budget), names_channels_(names_channels) {}

    [[nodiscard]] bool is_heard() const { return log_ != nullptr; }
    void fall_silent() { log_ = nullptr; }

    void operator()(const std::string& event) const {
        if (log_ && !budget_.is_spent()) {
            log_(event);
        }
    }
    void operator()(int channel, const std::string& event) const {
        (*this)(prefix(channel) + event);
    }

    /// "c2 ", or nothing if there is one channel.
    [[nodiscard]] std::string prefix(int channel) const {
        return names_channels_ ? 'c' + std::to_string(channel) + ' ' : "";
    }

private:
    Log log_;
    const Budget& budget_;
    bool names_channels_;
};

}  // namespace highwater::scenario
