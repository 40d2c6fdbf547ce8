// The input is a trace file. If it loads, it is narrated, diagnosed, saved and sought through.
#include <array>
#include <random>
#include <sstream>

#include "fuzz/fuzzing.hpp"
#include "highwater/trace/checkpoint.hpp"
#include "highwater/trace/input_error.hpp"
#include "highwater/trace/schema.hpp"
#include "highwater/trace/timeline.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "highwater/trace/whereabouts.hpp"
#include "visualizer/diagnosis/diagnose.hpp"
#include "visualizer/text/narration.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace highwater::fuzz {
namespace {

using trace::FieldType;
using trace::Trace;

Trace read(std::string_view text) {
    std::istringstream in{std::string(text)};
    return trace::read_trace(in, "input").trace;
}

std::string written(const Trace& run) {
    std::ostringstream out;
    trace::write_trace(out, run);
    return out.str();
}

void narrate(const Trace& run) {
    const text::Names names(run);
    trace::Snapshot snapshot;
    snapshot.recorded = run.header.recorded;
    for (const trace::Event& event : run.events) {
        snapshot.apply(event);
        require_fit_for_a_terminal(text::narrate(event, snapshot, names));
        require_fit_for_a_terminal(text::brief(event, names).words);
    }
    for (const auto& [id, channel] : snapshot.channels) {
        static_cast<void>(held_by(snapshot, id, channel));
        static_cast<void>(whereabouts_of(snapshot, id, trace::ListSurvey(snapshot.channel(id))));
    }
    trace::Snapshot restated;
    for (const trace::Event& event : checkpoint_of(snapshot)) {
        restated.apply(event);
    }
    require(
        std::ranges::all_of(snapshot.channels,
                            [&](const auto& one) { return restated.channels.contains(one.first); }),
        "a checkpoint has every channel");
}

/// `rounds` of the same events make a run that is long enough for a timeline to keep copies.
void seek(Trace run, std::size_t rounds) {
    const std::vector<trace::Event> round = run.events;
    while (--rounds > 0) {
        run.events.insert(run.events.end(), round.begin(), round.end());
    }
    const trace::Timeline timeline(std::move(run));
    trace::Snapshot folded;
    folded.recorded = timeline.trace().header.recorded;
    trace::Snapshot moved = timeline.snapshot_after(timeline.size());
    for (const std::size_t count : {timeline.size() / 9, timeline.size() * 9 / 10}) {
        while (folded.events_applied < count) {
            folded.apply(timeline.trace().events[folded.events_applied]);
        }
        timeline.move(moved, count);
        require(moved == folded, "seeking gives what folding from the start gives");
    }
}

void try_trace(std::string_view text) {
    Trace run;
    try {
        run = read(text);
    } catch (const InputError& error) {
        require_fit_for_a_terminal(error.what());
        return;
    }
    narrate(run);
    for (const diagnosis::Finding& finding : diagnosis::diagnose(run).findings) {
        require_fit_for_a_terminal(finding.summary);
        require(finding.moment <= run.events.size(), "a finding's moment is in the run");
    }
    const std::string saved = written(run);
    require(written(read(saved)) == saved, "a saved trace loads back the same");
    const bool at_length = text.size() % 32 == 0 && run.events.size() >= 8;
    seek(run, at_length ? 5000 / run.events.size() + 1 : 1);
}

/// Well formed, and with ids so few that its events meet those of other lines.
std::string random_event(std::minstd_rand& random) {
    const auto any_of = [&random](const auto& choices) {
        return choices[random() % choices.size()];
    };
    constexpr std::array ids{"0", "1", "1", "1", "2", "2", "3", "4294967295"};
    constexpr std::array numbers{"0",           "1",
                                 "2",           "3",
                                 "-1",          "4294967296",
                                 "-2147483648", "1125899906842624",
                                 "1000",        "-1125899906842624"};
    constexpr std::array names{R"("loop")", R"("ok")", R"("")", R"("%s{}##\u001b[2J")"};
    const trace::KindSchema schema = any_of(trace::all_kinds());
    std::ostringstream line;
    line << R"({"kind":")" << schema.name << R"(","thread":)" << any_of(names);
    line << R"(,"time":)" << any_of(std::array{"0", "0", "2000000000", "9000000000000000000"});
    for (const char* key : {"channel", "message", "subject"}) {
        line << ",\"" << key << "\":" << any_of(ids);
    }
    for (const auto& [key, type] : schema.fields) {
        if (key.empty()) {
            break;
        }
        line << ",\"" << key << "\":";
        switch (type) {
            case FieldType::number: line << any_of(numbers); break;
            case FieldType::flag: line << any_of(std::array{"true", "false"}); break;
            case FieldType::name: line << any_of(names); break;
            case FieldType::form:
            case FieldType::wait:
            case FieldType::place:
            case FieldType::tally:
            case FieldType::operation: line << '"' << any_of(words_of(type)) << '"';
        }
    }
    return line.str() + "}\n";
}

}  // namespace
}  // namespace highwater::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    highwater::fuzz::try_trace(highwater::fuzz::as_text(data, size));
    return 0;
}

// A change of bytes seldom leaves valid JSON, so half of all mutations add a whole event instead.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
    std::minstd_rand random(seed);
    std::string text(highwater::fuzz::as_text(data, size));
    const std::size_t line_end = text.find('\n', random() % (size + 1));
    text.insert(line_end == std::string::npos ? size : line_end + 1,
                highwater::fuzz::random_event(random));
    if (seed % 2 == 0 || text.size() > most) {
        return LLVMFuzzerMutate(data, size, most);
    }
    std::ranges::copy(text, data);
    return text.size();
}
