#include "visualizer/playback/source_guide.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "highwater/channel/handler_class.hpp"
#include "highwater/trace/fields.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/embedded/real_statement.hpp"
#include "visualizer/embedded/source_lines.hpp"

namespace highwater::playback {
namespace {

using Role = SourceLine::Role;

/// A script is given in blocks of this many lines, so that a huge one costs no more than a short.
constexpr std::size_t lines_in_a_block = 500;

/// In the order of trace::Operation.
constexpr auto handler_methods = std::to_array<std::string_view>(
    {"write", "flush", "close", "channel_active", "channel_inactive", "channel_unregistered",
     "channel_read", "channel_read_complete", "channel_writability_changed", "user_event_triggered",
     "exception_caught"});

constexpr std::size_t near_events = 64;

std::optional<SourceLine> as_nearby(std::optional<SourceLine> line) {
    if (line && line->role != Role::unplaced) {
        line->role = Role::nearby;
    }
    return line;
}

bool is_an_answer(const Listing& listing) { return !listing.file.empty() && !listing.step_lines; }

/// Of each step, the position just before it.
std::span<const std::size_t> step_starts(const Run& run) {
    const Positions& ends = run.positions_of(Landmark::step_end);
    return std::span(ends).first(ends.size() - 1);
}

/// From 1; zero before the first.
std::size_t step_number_at(const Run& run, std::size_t position) {
    const auto starts = step_starts(run);
    return static_cast<std::size_t>(std::ranges::lower_bound(starts, position) - starts.begin());
}

const std::string& caption_of_step(const Run& run, std::size_t step) {
    return run.trace().tables.name(run.event_at(step_starts(run)[step - 1] + 1)->values[0]);
}

/// The block that holds `line`, with a few lines either side. `text_of` gives any of `count`.
SourceLine in_script(const std::string& file, std::size_t line, std::size_t count, auto text_of) {
    constexpr std::size_t margin = 30;
    const std::size_t block = line - line % lines_in_a_block;
    SourceLine::Script script{.first_line = std::max(block, margin + 1) - margin};
    for (std::size_t number = script.first_line;
         number <= std::min(block + lines_in_a_block + margin, count); ++number) {
        script.text.append(text_of(number)) += '\n';
    }
    return {Role::step, {file, line}, std::move(script)};
}

SourceLine in_scenario(const Listing& listing, std::size_t line) {
    const std::vector<std::string_view> lines = split(listing.text, '\n');
    return in_script(listing.file, line, lines.size(),
                     [&](std::size_t number) { return lines[number - 1]; });
}

/// Empty if the trace does not say, or says so only after many events.
std::string_view class_of_handler(const trace::Trace& trace, trace::Id handler) {
    constexpr std::size_t furthest_look = 50'000;
    for (const trace::Event& event :
         std::span(trace.events).first(std::min(trace.events.size(), furthest_look))) {
        if (event.kind == trace::EventKind::handler_added && event.subject == handler) {
            const trace::Tables& tables = trace.tables;
            return after(tables.name(tables.frames[event.frame].function), class_frame_prefix)
                .value_or("");
        }
    }
    return {};
}

}  // namespace

SourceLine SourceGuide::line_at(const Run& run, std::size_t position) {
    study(run);
    if (position == 0 || position == run.opening()) {
        return start_of(run);
    }
    const trace::Event& event = *run.event_at(position);
    if (const auto own = line_of(run, event)) {
        return *own;
    }
    const std::string& file = run.trace().tables.sites[event.site].file;
    const bool is_simulators = file.empty() || embedded::is_plumbing(file);
    std::optional<SourceLine> line = is_simulators ? std::nullopt : line_behind(run, position);
    line = line ? line : line_of_step(run, step_number_at(run, position));
    line = line ? line : line_ahead(run, position);
    line = line ? line : line_of_program(run, position);
    line = line ? line : line_behind(run, position);
    if (!line) {
        line = start_of(run);
        line->role = line->role == Role::none ? Role::none : Role::nearby;
    }
    return *line;
}

std::optional<std::size_t> SourceGuide::last_in_listing(const Run& run) {
    study(run);
    const std::string& file = run.listing().file;
    std::vector<std::pair<trace::Id, std::int64_t>> other_methods;
    for (std::size_t position = run.size(); position > 0 && !file.empty(); --position) {
        const trace::Event& event = *run.event_at(position);
        if (run.trace().tables.sites[event.site].file == file) {
            return position;
        }
        const std::pair method{event.subject, event.values[0]};
        if (event.kind == trace::EventKind::handler_entered &&
            std::ranges::count(other_methods, method) == 0) {
            if (const auto line = line_of(run, event); line && line->place.file == file) {
                return position;
            }
            other_methods.push_back(method);
        }
    }
    return std::nullopt;
}

void SourceGuide::study(const Run& run) {
    if (const std::string& title = run.trace().header.title; title != title_) {
        title_ = title;
        program_ = embedded::find_program(title);
    }
    if (const trace::Tables& tables = run.trace().tables; tables.sites != sites_) {
        sites_ = tables.sites;
        has_these_lines_ = embedded::has_these_lines(tables);
    }
}

std::optional<SourceLine> SourceGuide::line_of(const Run& run, const trace::Event& event) const {
    const auto entered = as<trace::EventKind::handler_entered>(event);
    if (!entered) {
        return line_of_site(run, event);
    }
    const Listing& listing = run.listing();
    embedded::CodeFiles files = program_ ? program_->files : embedded::CodeFiles{};
    std::optional<embedded::CodeFile> answer;
    if (is_an_answer(listing)) {
        answer = embedded::CodeFile{listing.file, listing.text, embedded::Outline(listing.text)};
        files.assign(1, &*answer);
    }
    const std::string_view handler = class_of_handler(run.trace(), event.subject);
    const auto method = embedded::find_method(
        files, handler, handler_methods.at(static_cast<std::size_t>(entered->operation)));
    // The learner's call says more than the method of the port that it reaches.
    const bool is_their_call = answer && run.trace().tables.sites[event.site].file == listing.file;
    if (method && (!is_their_call || method->file == listing.file)) {
        return SourceLine{Role::handler, *method};
    }
    return line_of_site(run, event);
}

std::optional<SourceLine> SourceGuide::line_of_site(const Run& run,
                                                    const trace::Event& event) const {
    const trace::Tables& tables = run.trace().tables;
    const trace::Site& site = tables.sites[event.site];
    if (site.file.empty() || embedded::is_plumbing(site.file)) {
        return std::nullopt;
    }
    // A header that is compiled with an answer has its whole path.
    const std::size_t root = site.file.rfind("core/highwater/");
    const embedded::CodeFile* file =
        embedded::find_code(site.file.substr(root == std::string::npos ? 0 : root));
    if (file == nullptr || site.file == run.listing().file) {
        return SourceLine{Role::statement, {site.file, site.line, site.function}};
    }
    if (!has_these_lines_) {
        const std::size_t line = embedded::line_of_definition(file->text, site.function);
        if (line == 0 || embedded::serves_the_trace(site.function)) {
            return std::nullopt;
        }
        return SourceLine{Role::unplaced, {site.file, line, site.function}};
    }
    const auto place = embedded::real_statement(*file, site.line, event.kind,
                                                tables.name(tables.frames[event.frame].function));
    return place ? std::optional(SourceLine{Role::statement, *place}) : std::nullopt;
}

std::optional<SourceLine> SourceGuide::line_of_step(const Run& run, std::size_t step) const {
    const Listing& listing = run.listing();
    if (step == 0 || is_an_answer(listing)) {
        return std::nullopt;
    }
    if (listing.step_lines && step <= listing.step_lines->size()) {
        return in_scenario(listing, (*listing.step_lines)[step - 1]);
    }
    if (program_) {
        const auto place = embedded::find_step(program_->files, caption_of_step(run, step));
        return place ? std::optional(SourceLine{Role::step, *place}) : std::nullopt;
    }
    return in_script({}, step, step_starts(run).size(), [&](std::size_t number) {
        return text::one_line(caption_of_step(run, number));
    });
}

// When a race's loop falls asleep or its peer reads, what matters is where the program stands.
std::optional<SourceLine> SourceGuide::line_of_program(const Run& run, std::size_t position) const {
    constexpr std::size_t furthest_look = 256;
    for (std::size_t at = position; at > run.opening() && position - at <= furthest_look; --at) {
        const trace::Event& event = *run.event_at(at);
        const std::string& file = run.trace().tables.sites[event.site].file;
        if (event.kind == trace::EventKind::handler_entered ||
            !(embedded::is_of_a_program(file) || file == run.listing().file)) {
            continue;
        }
        if (auto line = line_of_site(run, event)) {
            return as_nearby(line);
        }
    }
    return std::nullopt;
}

// A turn of a race is announced before it is taken.
std::optional<SourceLine> SourceGuide::line_ahead(const Run& run, std::size_t position) const {
    const auto is_step = [&](std::size_t at) {
        return run.event_at(at)->kind == trace::EventKind::step;
    };
    const std::size_t last = is_step(position) ? std::min(position + near_events, run.size()) : 0;
    std::optional<SourceLine> line;
    for (std::size_t at = position + 1; !line && at <= last && !is_step(at); ++at) {
        line = line_of(run, *run.event_at(at));
    }
    return as_nearby(line);
}

std::optional<SourceLine> SourceGuide::line_behind(const Run& run, std::size_t position) const {
    std::optional<SourceLine> line;
    for (std::size_t at = position - 1; !line && at > run.opening() && position - at <= near_events;
         --at) {
        line = line_of(run, *run.event_at(at));
    }
    return as_nearby(line);
}

SourceLine SourceGuide::start_of(const Run& run) const {
    const Listing& listing = run.listing();
    std::optional<SourceLine> line = line_of_step(run, step_starts(run).empty() ? 0 : 1);
    if (!line && listing.step_lines) {
        line = in_scenario(listing, 0);
    } else if (!line && is_an_answer(listing)) {
        line = {.place = {listing.file}};
    } else if (!line && program_) {
        line = {.place = program_->start};
    }
    if (!line) {
        return {};
    }
    line->role = Role::start;
    return *line;
}

}  // namespace highwater::playback
