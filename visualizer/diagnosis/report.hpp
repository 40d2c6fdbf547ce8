#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/trace/snapshot.hpp"

// What a diagnosis says. Its text is safe to print, and what is unknown has no value.
namespace highwater::diagnosis {

enum class Severity : std::uint8_t { problem, note };

struct Evidence {
    std::string label;
    std::string value;
};

struct Finding {
    std::string_view rule;
    Severity severity = Severity::problem;
    trace::Id channel = 0;   ///< Zero if it is about the whole service.
    std::size_t moment = 0;  ///< The position in the run that shows it best.
    int lesson = 0;
    std::string_view title;
    std::string summary;  ///< The cause, in a sentence.
    std::vector<Evidence> evidence;
    std::string_view repair;
};

/// The bytes that really wait in the process, by trace::Place: all but the kernel.
using BytesByPlace = std::array<std::optional<std::int64_t>, 4>;

/// Where some sampled writes came from.
struct Writer {
    std::int64_t samples = 0;
    std::vector<std::string> frames;  ///< The service's own, innermost first.
};

/// What one handler keeps in one field, or for one stream.
struct HoldingReport {
    std::string handler;
    std::string place;
    trace::Load load;

    /// No field has a space in its name.
    [[nodiscard]] static bool is_a_stream(std::string_view place) {
        return place.starts_with("stream ");
    }
};

/// As it is at the end of the run.
struct ChannelReport {
    trace::Id id = 0;
    std::string name;
    std::optional<std::string> local;
    std::optional<std::string> remote;
    std::optional<std::int64_t> pending;
    std::optional<bool> writable;
    std::optional<std::int64_t> low_mark;
    std::optional<std::int64_t> high_mark;
    BytesByPlace bytes;
    std::int64_t held = 0;       ///< The sum of those that are known.
    bool held_is_all = true;     ///< If not, there may be more.
    std::int64_t most_held = 0;  ///< At any time in the run.
    bool closed = false;
    std::vector<std::string> handlers;  ///< From head to tail.
    std::vector<std::size_t> findings;  ///< Places in the report's list.
    std::string_view remark;            ///< For one that has no finding; mostly empty.
    std::int64_t message_bytes = 0;     ///< The mean when it held most; zero if that is unknown.
    std::vector<Writer> writers{};      ///< The most frequent first.
    std::vector<HoldingReport> holdings{};  ///< The largest first.
    /// What its handlers had, uncounted, when last looked into. Zero if `bytes` has what they hold.
    std::int64_t earlier_in_handlers = 0;

    [[nodiscard]] std::int64_t held_when_last_seen() const {
        std::int64_t sum = held;
        trace::add(sum, earlier_in_handlers);
        return sum;
    }
};

struct LoopReport {
    std::string name;
    std::optional<std::int64_t> tasks;
    std::string state;  ///< A few words.
    bool is_troubled = false;
};

struct CannotTell {
    std::string_view rule;
    std::string needs;
};

struct Report {
    std::string headline;                 ///< Who holds the bytes, in a sentence.
    BytesByPlace bytes;                   ///< Of all channels together.
    std::vector<ChannelReport> channels;  ///< Most bytes held first.
    std::vector<LoopReport> loops;        ///< Most tasks first.
    std::vector<Finding> findings;        ///< Problems first, then in the order of the channels.
    std::vector<CannotTell> cannot_tell;
    std::string all_needs;              ///< Of those together, with nothing twice.
    std::vector<std::string> warnings;  ///< The recorder's, which put the whole in doubt.
    std::vector<std::string> remarks;   ///< Its others.
    bool has_events = true;  ///< If not, it was only looked at, and there is nothing to watch.

    [[nodiscard]] bool has_problem() const {
        return !findings.empty() && findings.front().severity == Severity::problem;
    }
};

}  // namespace highwater::diagnosis
