#include "highwater/scenario/outline.hpp"

#include <string>

#include "highwater/scenario/action_parser.hpp"
#include "highwater/scenario/set_up_parser.hpp"
#include "highwater/scenario/step_parser.hpp"

namespace highwater::scenario {

Outline outline_of(std::string_view text) {
    const std::string no_name;
    Outline outline;
    Statements statements(text);
    while (const auto statement = statements.next()) {
        LineReader line(statement->typed, no_name, statement->line);
        // Source code is full of these too.
        if (line.rest() != "{" && line.rest() != "}") {
            const bool is_familiar = sees_step(line) || !line.sees_any({"repeat", "end"}).empty() ||
                                     !line.sees_any(verbs()).empty() ||
                                     !take_set_up_word(line).empty();
            ++outline.statements;
            outline.familiar += is_familiar ? 1 : 0;
        }
    }
    return outline;
}

std::optional<Statement> find_set_up_line(std::string_view text, std::string_view words) {
    const std::string no_name;
    const std::size_t space = words.find(' ');
    Statements statements(text);
    while (auto statement = statements.next()) {
        LineReader line(statement->typed, no_name, statement->line);
        if (take_set_up_word(line) == words.substr(0, space)) {
            line.skip("new");
            if (space == std::string_view::npos || line.sees(words.substr(space + 1))) {
                return statement;
            }
        }
    }
    return std::nullopt;
}

}  // namespace highwater::scenario
