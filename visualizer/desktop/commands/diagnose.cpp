#include "visualizer/desktop/commands/diagnose.hpp"

#include <iostream>
#include <stdexcept>

#include "highwater/trace/trace_writer.hpp"
#include "visualizer/desktop/system/system.hpp"
#include "visualizer/diagnosis/diagnose.hpp"
#include "visualizer/playback/loading.hpp"
#include "visualizer/playback/saving.hpp"
#include "visualizer/printing/diagnosis_json.hpp"
#include "visualizer/printing/diagnosis_text.hpp"
#include "visualizer/text/diagnosis_words.hpp"

namespace highwater::commands {

ExitStatus run(const DiagnoseOptions& options) {
    if (options.output == "-") {
        throw std::runtime_error(words::report::trace_to_report);
    }
    if (!options.output.empty()) {
        playback::check_output(options.output, options.source.name);
    }
    const playback::Recording seen = load(options.source);
    const diagnosis::Report report = diagnosis::diagnose(seen.trace);
    if (options.format == "json") {
        if (!seen.remark.empty()) {
            std::cerr << seen.remark << '\n';
        }
        printing::write_diagnosis_json(std::cout, report);
    } else {
        printing::PagePrinter out(std::cout, desktop::standard_terminal());
        printing::print_title(out, seen.trace.header, seen.remark);
        printing::print_holders(out, report);
        printing::print_findings(out, report);
    }
    if (!options.output.empty()) {
        playback::save_file(options.output,
                            [&](std::ostream& out) { trace::write_trace(out, seen.trace); });
    }
    return report.has_problem() ? ExitStatus::check_failed : ExitStatus::ok;
}

}  // namespace highwater::commands
