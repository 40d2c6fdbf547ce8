#pragma once

#include <string>
#include <utility>

#include "highwater/trace/trace.hpp"

namespace highwater::course {

/// Builds a trace of one channel event by event, to show what no correct run would.
class MadeUpTrace {
public:
    MadeUpTrace& step(std::string text) {
        trace_.tables.names.push_back(std::move(text));
        return add(trace::EventKind::step, ++steps_, std::ssize(trace_.tables.names) - 1);
    }

    /// Entry N carries message N.
    MadeUpTrace& add(trace::EventKind kind, trace::Id subject = 0, std::int64_t value = 0) {
        trace_.events.push_back({.values = {value},
                                 .subject = subject,
                                 .message = subject,
                                 .channel = 1,
                                 .kind = kind});
        return *this;
    }

    operator const trace::Trace&() const { return trace_; }

private:
    trace::Trace trace_;
    trace::Id steps_ = 0;
};

}  // namespace highwater::course
