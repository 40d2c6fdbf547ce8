#include "visualizer/desktop/commands/typed_values.hpp"

#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string_view>

#include "highwater/scenario/line_reader.hpp"
#include "highwater/scenario/typed_release.hpp"
#include "highwater/text/scenario_words.hpp"
#include "highwater/trace/input_error.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::commands {
namespace {

const std::string no_file;

scenario::Quantity quantity_in(std::string_view typed, const text::Fact& what,
                               const scenario::LineReader::Range& range) {
    try {
        scenario::LineReader line(typed, no_file, 1);
        const scenario::Quantity quantity = line.quantity(what, range);
        line.expect_end();
        return quantity;
    } catch (const InputError& error) {
        throw std::runtime_error(error.faults().front().text());
    }
}

}  // namespace

std::string clean_size(const std::string& typed) {
    constexpr std::int64_t most = std::int64_t{1} << 40;
    std::string_view size = typed;
    for (const std::string_view per_second : {"/s", "/S", "/sec"}) {
        size.remove_suffix(size.ends_with(per_second) ? per_second.size() : 0);
    }
    return std::to_string(
        quantity_in(size, words::the_bytes, {0, most, scenario::Measure::setting}).value);
}

std::string clean_seconds(const std::string& typed) {
    char* end = nullptr;
    if (std::strtod(typed.c_str(), &end); *end == '\0') {
        return typed;
    }
    constexpr std::int64_t year = 365LL * 86'400'000;
    const scenario::Quantity time =
        quantity_in(typed, words::the_milliseconds, {0, year, scenario::Measure::milliseconds});
    return std::to_string(static_cast<double>(time.value) / (time.has_unit ? 1000 : 1));
}

std::string clean_count(const std::string& typed) {
    const std::string plain = plain_letters(typed);
    const scenario::Quantity count = scenario::read_quantity(plain, scenario::Measure::plain);
    const bool is_clear = count.length > 0 && count.length == plain.size() &&
                          count.flaw == scenario::Quantity::Flaw::none;
    return is_clear ? std::to_string(count.value) : typed;
}

std::string clean_release(const std::string& typed) {
    const auto release = scenario::typed_release(plain_letters(typed));
    if (!release) {
        return typed;
    }
    if (release->note) {
        std::cerr << say(*release->note) << ".\n";
    }
    return std::string(release->model->name);
}

std::string plain_letters(const std::string& typed) {
    return std::string(scenario::LineReader(typed, no_file, 1).rest());
}

}  // namespace highwater::commands
