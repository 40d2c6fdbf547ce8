#include "visualizer/layout/stage.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <vector>

#include "visualizer/layout/beats.hpp"
#include "visualizer/layout/stage_part.hpp"

namespace highwater::layout {
namespace {

using text::Part;

/// A part that takes the stage's width, or what the gauge leaves of it.
struct Row {
    Part part;
    void (*lay_out)(const StagePart&, Rect);
    float least;     ///< Of its height.
    float appetite;  ///< For what is spare.
};

constexpr float least_upright_gauge = 290;

/// These make way for the gauge, whose layers they explain.
bool is_beside_gauge(const Row& row) {
    return row.part >= Part::threads && row.part <= Part::send_buffer;
}

float height_of(const std::vector<Row>& rows, float Row::*measure, float gap = 0) {
    float sum = -gap;
    for (const Row& row : rows) {
        sum += row.*measure + gap;
    }
    return std::max(sum, 0.F);
}

/// The two buffers share a row, so that a write is seen to go from one into the other.
std::vector<Row> rows_for(const text::Parts& parts, const playback::Run& run) {
    const bool is_one_row = parts.contains(Part::buffer) && parts.contains(Part::send_buffer);
    const std::array all{
        Row{Part::program, lay_out_program, 88, 1},
        Row{Part::channels, lay_out_channels, 236, 3},
        Row{Part::lanes, lay_out_lanes, 56 + 48 * static_cast<float>(lanes_of(run).size()), 3},
        Row{Part::threads, lay_out_threads, 90, 2},
        Row{Part::pipeline, lay_out_pipeline, 76, 1.5F},
        Row{Part::buffer, is_one_row ? lay_out_both_buffers : lay_out_buffer, 134, 3},
        Row{Part::list, lay_out_list, 176, 4},
        Row{Part::socket, lay_out_socket, 106, 2},
        Row{Part::send_buffer, lay_out_send_buffer, 72, 1.5F},
        Row{Part::bytes, lay_out_bytes, 196, 3},
        Row{Part::pool, lay_out_pool, 208, 4},
        Row{Part::wire, lay_out_wire, 94, 2},
        Row{Part::promises, lay_out_promises, 76, 1.5F},
    };
    std::vector<Row> rows;
    std::ranges::copy_if(all, std::back_inserter(rows), [&](const Row& row) {
        return parts.contains(row.part) && (!is_one_row || row.part != Part::send_buffer);
    });
    return rows;
}

/// The rows, with the gauge either upright beside some of them or as one more.
struct Arrangement {
    std::vector<Row> rows;
    bool has_upright_gauge = false;

    Arrangement(const text::Parts& parts, const playback::Run& run, float width)
        : rows(rows_for(parts, run)) {
        if (!parts.contains(Part::gauge)) {
            return;
        }
        std::vector<Row> beside;
        std::ranges::copy_if(rows, std::back_inserter(beside), is_beside_gauge);
        // Where it costs no more height than lying down would.
        constexpr Row lying{Part::gauge, lay_out_lying_gauge, 104, 1.5F};
        const float lacking = least_upright_gauge - height_of(beside, &Row::least, gutter);
        has_upright_gauge = width >= smallest_stage.x && lacking <= lying.least + gutter;
        if (!has_upright_gauge) {
            rows.push_back(lying);
        } else if (lacking > 0) {
            std::ranges::find_if(rows, is_beside_gauge)->least += lacking;
        }
    }
};

bool has_threads_that_wait(const playback::Run& run) {
    using enum trace::EventKind;
    return run.has(writability_checked) || run.has(lock_wanted) || run.has(wait_began);
}

/// Only that part shows what comes in.
bool needs_channels(const playback::Run& run) {
    using enum trace::EventKind;
    return run.channels().size() > 1 || run.has(peer_sent) || run.has(socket_received);
}

}  // namespace

const text::Parts& write_path_parts() {
    static const text::Parts parts{Part::threads, Part::pipeline, Part::list,
                                   Part::socket,  Part::gauge,    Part::source};
    return parts;
}

text::Parts usual_parts_for(const playback::Run& run) {
    if (needs_channels(run)) {
        return {Part::channels, Part::bytes, Part::source};
    }
    if (!run.trace().header.recorded.has(trace::Aspect::list)) {
        return {Part::threads, Part::pipeline, Part::bytes, Part::source};
    }
    // A scenario's guard is no race, and should not change the stage under the reader's hands.
    const bool is_race = run.listing().step_lines ? run.has(trace::EventKind::wait_began)
                                                  : has_threads_that_wait(run);
    return is_race ? text::Parts{Part::lanes, Part::bytes, Part::source} : write_path_parts();
}

text::Parts parts_for_rule(std::string_view rule, const playback::Run& run) {
    using enum text::Part;
    static const std::map<std::string_view, text::Parts> parts_by_rule{
        {"blind-estimate", {threads, bytes}},
        {"blocked-loop", {lanes, threads}},
        {"close-loses-data", {buffer, send_buffer, wire, promises}},
        {"flush-storm", {socket, wire}},
        {"hidden-queue", {pipeline, bytes}},
        {"loop-backlog", {threads, bytes}},
        {"lost-wakeup", {lanes, gauge}},
        {"marks-misplaced", {channels, gauge}},
        {"reads-while-blocked", {channels, bytes}},
        {"reentrant-write", {lanes, pipeline, buffer}},
        {"reordered", {lanes, threads, buffer}},
        {"total-budget", {channels, bytes}},
        {"unseen-failure", {pipeline, wire, promises}},
    };
    if (!run.trace().header.recorded.has(trace::Aspect::list)) {
        return usual_parts_for(run);
    }
    const auto found = parts_by_rule.find(rule);
    return found != parts_by_rule.end() ? found->second : write_path_parts();
}

text::Parts all_parts_for(const playback::Run& run) {
    text::Parts parts = write_path_parts();
    parts.insert({Part::bytes, Part::wire, Part::promises});
    if (needs_channels(run)) {
        parts.insert(Part::channels);
    }
    if (has_threads_that_wait(run)) {
        parts.insert(Part::lanes);
    }
    if (run.has(trace::EventKind::value_noted)) {
        parts.insert(Part::program);
    }
    if (run.has(trace::EventKind::pool_taken)) {
        parts.insert(Part::pool);
    }
    return parts;
}

Colour colour_of_part(const Palette& colours, Part part) {
    using enum text::Part;
    if (part == socket || part == send_buffer || part == wire) {
        return colours.good;
    }
    return part == threads || part == lanes || part == pool ? colours.task : colours.unflushed;
}

Colour colour_of_place(const Palette& colours, trace::Place place) {
    const std::array all{colours.task, colours.handler, colours.unflushed, colours.flushed,
                         colours.good};
    return all.at(static_cast<std::size_t>(place));
}

float least_height_of(const text::Parts& parts, const playback::Run& run, float width) {
    return height_of(Arrangement(parts, run, width).rows, &Row::least, gutter);
}

Scene lay_out_stage(const StageView& view, Rect area) {
    Scene scene;
    const ListSurvey list(view.cursor.channel(view.channel));
    const StagePart stage(view, list, scene);
    const auto [rows, has_upright_gauge] = Arrangement(view.parts, view.cursor.run(), area.w);

    const float spare = std::max(area.h - height_of(rows, &Row::least, gutter), 0.F);
    const float appetite = height_of(rows, &Row::appetite);
    std::optional<Rect> gauge;
    for (const Row& row : rows) {
        const float height = std::floor(row.least + spare * row.appetite / appetite);
        Rect place = area.cut_top(&row == &rows.back() ? area.h : height, gutter);
        if (has_upright_gauge && is_beside_gauge(row)) {
            const Rect column = place.cut_right(area.w < 760 ? 128 : 148, gutter);
            gauge = gauge.value_or(column);
            gauge->h = column.bottom() - gauge->y;
        }
        scene.regions.push_back({row.part, place});
    }
    // A part may change its own region.
    const std::vector<Region> places = scene.regions;
    if (gauge) {
        scene.regions.push_back({Part::gauge, *gauge});
        lay_out_gauge(stage, *gauge);
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        rows[index].lay_out(stage, places[index].rect);
    }
    return scene;
}

}  // namespace highwater::layout
