#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "visualizer/diagnosis/diagnose.hpp"
#include "visualizer/support/runs.hpp"

namespace highwater::test {

using Rules = std::vector<std::string>;

/// Each finding's rule, with "note: " before that of a note.
inline Rules rules_of(const diagnosis::Report& report) {
    Rules rules;
    for (const diagnosis::Finding& finding : report.findings) {
        const bool is_note = finding.severity == diagnosis::Severity::note;
        rules.push_back((is_note ? "note: " : "") + std::string(finding.rule));
    }
    return rules;
}

inline Rules problems_of(const diagnosis::Report& report) {
    Rules rules = rules_of(report);
    std::erase_if(rules, [](const std::string& rule) { return rule.starts_with("note: "); });
    return rules;
}

inline diagnosis::Report diagnosis_of(std::string_view scenario, std::string_view release = {}) {
    return run_of(scenario, release)->diagnosis();
}

inline std::string sick_scenario(std::string_view rule) {
    return playback::load_scenario(HIGHWATER_SOURCE_DIR "/assets/gallery/" + std::string(rule) +
                                   ".scenario")
        .text;
}

inline std::string healthy_scenario(std::string_view rule) {
    return playback::load_scenario(HIGHWATER_SOURCE_DIR "/tests/visualizer/diagnosis/healthy/" +
                                   std::string(rule) + ".scenario")
        .text;
}

}  // namespace highwater::test
