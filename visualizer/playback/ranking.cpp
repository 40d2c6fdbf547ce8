#include "visualizer/playback/ranking.hpp"

#include <algorithm>
#include <string>

#include "visualizer/base/strings.hpp"

namespace highwater::playback {
namespace {

using diagnosis::ChannelReport;
using diagnosis::Finding;

std::string searchable_text_of(const RankedRow& row) {
    std::string all(row.finding != nullptr ? row.finding->rule : "");
    if (const ChannelReport* channel = row.channel) {
        all.append(" ").append(channel->name);
        all.append(" ").append(channel->local.value_or(""));
        all.append(" ").append(channel->remote.value_or(""));
        for (const std::string& handler : channel->handlers) {
            all.append(" ").append(handler);
        }
    }
    return lower_case(all);
}

std::vector<RankedRow> all_rows_of(const diagnosis::Report& report) {
    std::vector<RankedRow> rows;
    for (const Finding& finding : report.findings) {
        if (finding.channel == 0) {
            rows.push_back({nullptr, &finding});
        }
    }
    for (const ChannelReport& channel : report.channels) {
        for (const std::size_t finding : channel.findings) {
            rows.push_back({&channel, &report.findings.at(finding)});
        }
        if (channel.findings.empty()) {
            rows.push_back({&channel, nullptr});
        }
    }
    return rows;
}

}  // namespace

Ranking rank(const diagnosis::Report& report, std::string_view filter, Folding folding) {
    Ranking ranking{.rows = all_rows_of(report)};
    if (const std::string wanted = lower_case(trimmed(filter)); !wanted.empty()) {
        std::erase_if(ranking.rows, [terms = split(wanted, ' ')](const RankedRow& row) {
            const std::string all = searchable_text_of(row);
            return std::ranges::any_of(
                terms, [&](std::string_view term) { return all.find(term) == all.npos; });
        });
        return ranking;
    }

    constexpr std::ptrdiff_t always_listed = 5;
    const auto is_dull = [&report](const RankedRow& row) {
        return row.finding == nullptr && row.channel->remark.empty() &&
               row.channel - report.channels.data() >= always_listed;
    };
    // A line that stood for one channel would save nothing.
    if (folding == Folding::healthy && std::ranges::count_if(ranking.rows, is_dull) > 1) {
        for (const RankedRow& row : ranking.rows) {
            if (is_dull(row)) {
                ++ranking.folded;
                trace::add(ranking.folded_bytes.bytes, row.channel->held);
                ranking.folded_bytes.is_all &= row.channel->held_is_all;
            }
        }
        std::erase_if(ranking.rows, is_dull);
    }
    return ranking;
}

std::vector<const Finding*> findings_by_rule(const diagnosis::Report& report, trace::Id channel) {
    std::vector<const Finding*> chosen;
    for (const Finding& finding : report.findings) {
        const auto same = std::ranges::find(chosen, finding.rule, &Finding::rule);
        if (same == chosen.end()) {
            chosen.push_back(&finding);
        } else if (finding.channel == channel && finding.severity == (*same)->severity) {
            *same = &finding;
        }
    }
    return chosen;
}

}  // namespace highwater::playback
