#include "visualizer/playback/ranking.hpp"

#include <algorithm>
#include <cctype>

#include "visualizer/base/strings.hpp"

namespace highwater::playback {
namespace {

using diagnosis::ChannelReport;
using diagnosis::Finding;

bool has_in_any_case(std::string_view text, std::string_view term) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return term.empty() || !std::ranges::search(text, term, {}, lower, lower).empty();
}

bool mentions(const RankedRow& row, std::string_view term) {
    const auto has_term = [term](std::string_view text) { return has_in_any_case(text, term); };
    const auto may_have_term = [&](const auto& text) { return text && has_term(*text); };
    const ChannelReport* channel = row.channel;
    return (row.finding != nullptr && has_term(row.finding->rule)) ||
           (channel != nullptr &&
            (has_term(channel->name) || may_have_term(channel->remote) ||
             may_have_term(channel->local) || std::ranges::any_of(channel->handlers, has_term)));
}

std::vector<RankedRow> all_rows_of(const diagnosis::Report& report) {
    std::vector<RankedRow> rows;
    rows.reserve(report.channels.size() + report.findings.size());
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
    if (const std::vector<std::string_view> terms = split(trimmed(filter), ' '); !terms.empty()) {
        for (const std::string_view term : terms) {
            std::erase_if(ranking.rows,
                          [term](const RankedRow& row) { return !mentions(row, term); });
        }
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
