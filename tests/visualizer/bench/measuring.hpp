#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "highwater/trace/trace.hpp"

namespace highwater {

/// A checkpoint that finds a channel for every ten events, and then their counters rising in no
/// order.
trace::Trace crowded_service(std::size_t events);

/// Of this thread's CPU, which other work on the machine disturbs far less than the clock's time.
double cpu_milliseconds(const std::function<void()>& work);

/// Prints a line, and says whether the budget was kept.
bool report(std::string_view what, double value, double budget, std::string_view unit);

/// It writes its traces to `file`.
bool measure_diagnosis(const std::string& file);

}  // namespace highwater
