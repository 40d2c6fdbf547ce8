#include "visualizer/playback/event_filter.hpp"

#include <algorithm>
#include <bitset>
#include <cctype>
#include <charconv>
#include <optional>
#include <sstream>
#include <string>

#include "highwater/trace/schema.hpp"

namespace highwater::playback {
namespace {

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    return result;
}

/// One word of a query, resolved once so that a million events are tested quickly.
class Term {
public:
    Term(const std::string& word, const trace::Tables& tables) {
        trace::Id number = 0;
        const char* end = word.data() + word.size();
        if (word.starts_with('m') && std::from_chars(word.data() + 1, end, number).ptr == end &&
            number != 0) {
            message_ = number;
        }
        for (const trace::KindSchema& schema : trace::all_kinds()) {
            kinds_[static_cast<std::size_t>(schema.kind)] =
                schema.name.find(word) != std::string_view::npos;
        }
        for (const std::string& name : tables.names) {
            threads_.push_back(lower_case(name) == word);
        }
    }

    [[nodiscard]] bool matches(const trace::Event& event) const {
        return kinds_[static_cast<std::size_t>(event.kind)] || event.message == message_ ||
               threads_[event.thread];
    }

private:
    std::optional<trace::Id> message_;
    std::bitset<256> kinds_;
    std::vector<bool> threads_;
};

}  // namespace

Positions filter_events(const Run& run, std::string_view query, std::size_t after,
                        std::size_t until) {
    std::vector<Term> terms;
    std::istringstream words(lower_case(query));
    for (std::string word; words >> word;) {
        terms.emplace_back(word, run.trace().tables);
    }
    Positions found;
    // A checkpoint has one row, which is that of its end.
    for (std::size_t position = run.settled(after + 1); position <= std::min(until, run.size());
         position = run.settled(position + 1)) {
        const trace::Event& event = run.trace().events[position - 1];
        if (std::ranges::all_of(terms, [&](const Term& term) { return term.matches(event); })) {
            found.push_back(position);
        }
    }
    return found;
}

}  // namespace highwater::playback
