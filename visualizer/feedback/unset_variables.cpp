#include "visualizer/feedback/unset_variables.hpp"

#include <algorithm>
#include <regex>
#include <vector>

#include "visualizer/base/strings.hpp"
#include "visualizer/text/slip_words.hpp"

namespace highwater::feedback {
namespace {

/// An object of a class starts well by itself, so only these types count.
std::string plain_types(const Source& source) {
    std::string types = R"(bool|char|short|int|long|unsigned|float|double|ByteCount|Duration)"
                        R"(|\w+_t|\w*seconds|[\w<>]+ ?\*)";
    for (const Sighting& enumeration : source.find(R"(\benum (?:class )?(\w+))")) {
        types += "|" + enumeration.name;
    }
    return types;
}

std::vector<Sighting> declared_without_value(const Source& source) {
    std::vector<Sighting> variables;
    const std::string declaration =
        R"((?:^|[;{(] *)(?!return|delete|throw|else)(?:[\w:]+[ :])*(?:)" + plain_types(source) +
        R"() ?\b([\w =,]+)(?=;))";
    for (const auto& [line, names] : source.find(declaration)) {
        for (const std::string_view name : split(names, ',')) {
            if (trimmed(name).find_first_of(" =") == std::string_view::npos) {
                variables.push_back({line, std::string(trimmed(name))});
            }
        }
    }
    return variables;
}

std::string with_values(const Source& source, const std::vector<Sighting>& variables) {
    std::string text;
    std::size_t number = 0;
    for (const std::string_view line : split(source.text(), '\n')) {
        std::string repaired(line);
        ++number;
        for (const auto& [at, name] : variables) {
            if (at == number && line.size() <= Source::longest_to_match) {
                const std::regex declared(std::string("\\b").append(name).append("(?= *[;,])"));
                repaired = std::regex_replace(repaired, declared, "$&{}",
                                              std::regex_constants::format_first_only);
            }
        }
        text += repaired + '\n';
    }
    return text;
}

}  // namespace

std::optional<UnsetVariables> unset_variables(const Evidence& evidence) {
    const Source& source = evidence.source;
    const auto is_unset_field = [&](const Sighting& variable) {
        return after(evidence.compiler_output, "::" + variable.name + "' should be initialized")
            .has_value();
    };
    std::vector<Sighting> variables = declared_without_value(source);
    std::erase_if(variables, [&](const Sighting& variable) {
        return !is_unset_field(variable) && !source.find("\\b" + variable.name + "[({]").empty();
    });
    if (variables.empty()) {
        return std::nullopt;
    }
    std::vector<text::Fact> names;
    names.reserve(variables.size());
    for (const Sighting& variable : variables) {
        names.push_back(text::verbatim("`" + variable.name + "`"));
    }
    const bool are_fields = std::ranges::all_of(variables, is_unset_field);
    const std::string repair = (are_fields ? words::unset_fields : words::unset_variables)(names);
    return UnsetVariables{{variables[0].line, repair}, with_values(source, variables)};
}

}  // namespace highwater::feedback
