#pragma once

#include <cstdint>
#include <vector>

#include "highwater/trace/emit.hpp"
#include "highwater/trace/snapshot.hpp"

namespace highwater::trace {

/// Internal: a load's bytes as a statement gives them.
[[nodiscard]] inline std::int64_t weight_or_unknown(const Load& load) {
    return load.unweighed > 0 ? not_known : load.bytes;
}

/// Internal: adds events to a checkpoint, all about the same things.
class Statements {
public:
    Statements(std::vector<Event>& events, const Event& about) : events_(events), about_(about) {}

    [[nodiscard]] Statements on(NameId thread) const {
        Statements narrower = *this;
        narrower.about_.thread = thread;
        return narrower;
    }

    [[nodiscard]] Statements in(Id channel) const {
        Statements narrower = *this;
        narrower.about_.channel = channel;
        return narrower;
    }

    [[nodiscard]] Statements of(Id subject, Id message = 0) const {
        Statements narrower = *this;
        narrower.about_.subject = subject;
        narrower.about_.message = message;
        return narrower;
    }

    [[nodiscard]] Statements at(std::uint32_t site, std::uint32_t frame) const {
        Statements narrower = *this;
        narrower.about_.site = site;
        narrower.about_.frame = frame;
        return narrower;
    }

    void operator()(EventKind kind, Value first = {}, Value second = {}, Value third = {}) const {
        Event& event = events_.emplace_back(about_);
        event.kind = kind;
        event.values = {first.number, second.number, third.number};
    }

    void when(bool condition, EventKind kind, Value first = {}, Value second = {},
              Value third = {}) const {
        if (condition) {
            (*this)(kind, first, second, third);
        }
    }

private:
    std::vector<Event>& events_;
    Event about_;
};

}  // namespace highwater::trace
