#pragma once

#include "highwater/text/sentence.hpp"

// Internal: what can be wrong with a trace file.
namespace highwater::text::words {

constexpr Sentence<"most", "things"> trace_too_large = "the trace has more than {most} {things}";
constexpr Words of_bytes = "bytes";
constexpr Words of_events = "events";
constexpr Words of_channels = "channels";
constexpr Words of_threads = "threads";
constexpr Words of_pools = "pools";
constexpr Words of_handlers = "handlers in one pipeline";
constexpr Words of_table_rows = "names, sites and frames";
constexpr Words of_table_bytes = "bytes of names and sites";
constexpr Words unreadable_trace = "the file cannot be read";
constexpr Words empty_trace = "the file is empty; a trace starts with a header line";
constexpr Words header_cut_off = "the file ends inside its first line, so there is nothing to open";
constexpr Words not_an_object = "the line is not a JSON object";
constexpr Words not_a_trace =
    R"(this is not a trace: it does not start with {"format":"hwtrace",...})";
constexpr Sentence<"version", "newest"> trace_too_new =
    "the trace has format version {version}, and this highwater reads up to {newest}";
constexpr Sentence<"most"> line_too_long = "the line is longer than {most} bytes";
constexpr Sentence<"key"> not_a_flag = R"("{key}" must be true or false)";
constexpr Sentence<"key", "example"> not_a_word = R"("{key}" must be a word such as "{example}")";
constexpr Sentence<"next"> id_out_of_order =
    R"("id" must be {next}: sites and frames are numbered in order)";
constexpr Sentence<"key"> key_missing = R"("{key}" is missing)";
constexpr Sentence<"key", "least", "most"> not_a_number =
    R"("{key}" must be a whole number from {least} to {most})";
constexpr Sentence<"key", "row"> row_undefined =
    R"("{key}" is {row}, which no earlier line defines)";
constexpr Sentence<"key"> not_a_string = R"("{key}" must be a string)";
constexpr Sentence<"key"> not_a_list = R"("{key}" must be a list of strings)";

}  // namespace highwater::text::words
