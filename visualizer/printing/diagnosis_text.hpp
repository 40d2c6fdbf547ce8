#pragma once

#include <string_view>

#include "highwater/trace/trace.hpp"
#include "visualizer/diagnosis/report.hpp"
#include "visualizer/printing/page_printer.hpp"

namespace highwater::printing {

/// The run's title and release, and what the reader should know of the recording.
void print_title(PagePrinter& out, const trace::Header& header, std::string_view remark);

/// Which channels hold the bytes, and where.
void print_holders(PagePrinter& out, const diagnosis::Report& report);

/// Why, and what to do. A finding that several channels share is told once.
void print_findings(PagePrinter& out, const diagnosis::Report& report);

}  // namespace highwater::printing
