#include "visualizer/printing/diagnosis_json.hpp"

#include <fmt/core.h>

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "highwater/trace/trace_writer.hpp"

namespace highwater::printing {
namespace {

std::string json_of(std::string_view text) { return trace::json_string(std::string(text)); }
std::string json_of(std::int64_t number) { return std::to_string(number); }
std::string json_of(bool flag) { return flag ? "true" : "false"; }

template <typename Value>
std::string json_of(const std::optional<Value>& value) {
    return value ? json_of(*value) : "null";
}

std::string json_of(const diagnosis::Evidence& evidence) {
    return json_of(evidence.label + ": " + evidence.value);
}

std::string json_of(const diagnosis::Writer& writer);

std::string json_of(const diagnosis::HoldingReport& holding) {
    const auto& [messages, bytes, unweighed] = holding.load;
    return fmt::format(R"({{"handler":{},"place":{},"messages":{},"bytes":{}}})",
                       json_of(holding.handler), json_of(holding.place), messages,
                       json_of(unweighed == 0 ? std::optional(bytes) : std::nullopt));
}

template <typename Item>
std::string json_of(const std::vector<Item>& items) {
    std::string list;
    for (const Item& item : items) {
        list += (list.empty() ? "" : ",") + json_of(item);
    }
    return '[' + list + ']';
}

std::string json_of(const diagnosis::Writer& writer) {
    return fmt::format(R"({{"samples":{},"frames":{}}})", writer.samples, json_of(writer.frames));
}

template <typename Item>
std::string if_any(std::string_view key, const std::vector<Item>& items) {
    return items.empty() ? "" : fmt::format(R"(,"{}":{})", key, json_of(items));
}

std::string json_of(const diagnosis::ChannelReport& channel) {
    const auto& [tasks, handlers, unflushed, flushed] = channel.bytes;
    const std::string earlier =
        channel.earlier_in_handlers > 0
            ? fmt::format(R"(,"earlier_in_handlers":{})", channel.earlier_in_handlers)
            : "";
    return fmt::format(
        R"({{"id":{},"name":{},"local":{},"remote":{},"pending":{},"writable":{},"low_mark":{},)"
        R"("high_mark":{},"bytes":{{"tasks":{},"handlers":{},"unflushed":{},"flushed":{}}},)"
        R"("most_held":{}{}{}{}}})",
        channel.id, json_of(channel.name), json_of(channel.local), json_of(channel.remote),
        json_of(channel.pending), json_of(channel.writable), json_of(channel.low_mark),
        json_of(channel.high_mark), json_of(tasks), json_of(handlers), json_of(unflushed),
        json_of(flushed), channel.most_held, earlier, if_any("holdings", channel.holdings),
        if_any("writers", channel.writers));
}

std::string json_of(const diagnosis::LoopReport& loop) {
    return fmt::format(R"({{"name":{},"tasks":{},"state":{}}})", json_of(loop.name),
                       json_of(loop.tasks), json_of(loop.state));
}

std::string json_of(const diagnosis::Finding& finding) {
    return fmt::format(
        R"({{"rule":{},"severity":"{}","channel":{},"lesson":{},"event":{},"title":{},)"
        R"("summary":{},"evidence":{},"repair":{}}})",
        json_of(finding.rule),
        finding.severity == diagnosis::Severity::problem ? "problem" : "note",
        finding.channel != 0 ? std::to_string(finding.channel) : "null", finding.lesson,
        finding.moment, json_of(finding.title), json_of(finding.summary), json_of(finding.evidence),
        json_of(finding.repair));
}

std::string json_of(const diagnosis::CannotTell& gap) {
    return fmt::format(R"({{"rule":{},"needs":{}}})", json_of(gap.rule), json_of(gap.needs));
}

template <typename Item>
void write_json_list(std::ostream& out, std::string_view key, const std::vector<Item>& items) {
    out << ",\n \"" << key << "\":[";
    for (const Item& item : items) {
        out << (&item == &items.front() ? "\n  " : ",\n  ") << json_of(item);
    }
    out << ']';
}

}  // namespace

void write_diagnosis_json(std::ostream& out, const diagnosis::Report& report) {
    out << R"({"format":"highwater-diagnosis","version":1,"headline":)" << json_of(report.headline);
    write_json_list(out, "channels", report.channels);
    write_json_list(out, "loops", report.loops);
    write_json_list(out, "findings", report.findings);
    write_json_list(out, "cannot_tell", report.cannot_tell);
    write_json_list(out, "warnings", report.warnings);
    write_json_list(out, "remarks", report.remarks);
    out << "}\n";
}

}  // namespace highwater::printing
