#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "highwater/trace/trace.hpp"

namespace highwater::text {

/// printable(), on one line, and cut short if it is longer than any name should be.
[[nodiscard]] std::string one_line(std::string_view text);

/// "m3"
[[nodiscard]] std::string message_name(trace::Id message);

/// What to call the things that a trace refers to by number. Every result is one_line().
class Names {
public:
    /// `start` is the state before the trace's first event.
    explicit Names(const trace::Trace& trace, const trace::Snapshot& start = {});

    /// A row of the trace's table of names.
    [[nodiscard]] const std::string& operator[](std::int64_t name) const;

    /// An entry goes by the name of its message, and entry zero is "null".
    [[nodiscard]] std::string entry(std::int64_t id) const;
    /// If not, it goes by its own number.
    [[nodiscard]] bool has_message(trace::Id entry) const;
    [[nodiscard]] std::string handler(trace::Id id) const;
    /// Its name; or else its peer's address; or else "channel 3".
    [[nodiscard]] std::string channel(trace::Id id) const;
    /// Both ends' addresses, as far as the trace has them; mostly empty.
    [[nodiscard]] std::string addresses(trace::Id channel) const;
    /// "write m3", "flush"
    [[nodiscard]] std::string task(std::int64_t label, trace::Id message) const;

    /// The Netty release that the trace follows; empty if it does not say.
    [[nodiscard]] const std::string& release() const { return release_; }

private:
    std::string release_;
    std::vector<std::string> names_;
    std::unordered_map<trace::Id, trace::Id> message_of_entry_;
    std::unordered_map<trace::Id, trace::NameId> name_of_handler_;
    std::unordered_map<trace::Id, trace::Fields<trace::EventKind::channel_named>> channels_;
};

}  // namespace highwater::text
