#include "visualizer/embedded/outline.hpp"

#include <algorithm>
#include <cctype>

#include "visualizer/base/strings.hpp"

namespace highwater::embedded {
namespace {

bool is_in_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::string code_on(std::string_view line) {
    std::string code;
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (quote != 0 && letter != quote) {
            at += letter == '\\' ? 1 : 0;
            continue;
        }
        if (line.substr(at).starts_with("//")) {
            break;
        }
        const bool groups_digits = at > 0 && is_in_word(line[at - 1]);
        if (quote != 0) {
            quote = 0;
        } else if (letter == '"' || (letter == '\'' && !groups_digits)) {
            quote = letter;
        }
        code += letter;
    }
    return std::string(trimmed(code));
}

/// The name of the class that a statement opens; empty if it opens none.
std::string_view class_opened_by(const Outline::Statement& statement) {
    std::string_view code = statement.code;
    if (code.starts_with("template")) {
        code = after(code, "> ").value_or("");
    }
    if (!statement.opens_block() || !(code.starts_with("class ") || code.starts_with("struct "))) {
        return {};
    }
    return before(*after(code, " "), " ");
}

bool opens_scope(const Outline::Statement& statement) {
    return statement.code.starts_with("namespace") || !class_opened_by(statement).empty();
}

}  // namespace

std::string_view unqualified(std::string_view name) { return name.substr(name.rfind(':') + 1); }

std::string_view Outline::Statement::name() const {
    const std::string_view head = before(code, "(");
    return head.substr(head.find_last_of(" *&") + 1);
}

bool Outline::Statement::mentions(std::string_view word) const {
    for (std::size_t at = code.find(word); at != code.npos; at = code.find(word, at + 1)) {
        if (at == 0 || !is_in_word(code[at - 1])) {
            return true;
        }
    }
    return false;
}

Outline::Outline(std::string_view source) {
    std::vector<std::size_t> open_blocks;
    bool is_unfinished = false;
    std::size_t number = 0;
    for (const std::string_view line : split(source, '\n')) {
        ++number;
        const std::string code = code_on(line);
        if (code.empty() || code.starts_with('#')) {
            continue;
        }
        const auto follow_brace = [&](char letter) {
            if (letter == '{') {
                open_blocks.push_back(statements_.size() - 1);
            } else if (letter == '}' && !open_blocks.empty()) {
                open_blocks.pop_back();
            }
        };
        const std::size_t closers = code.starts_with('}') ? 1 : 0;
        std::ranges::for_each(code.substr(0, closers), follow_brace);
        if (is_unfinished) {
            statements_.back().code += " " + code;
        } else {
            statements_.push_back(
                {number, code,
                 open_blocks.empty() ? std::nullopt : std::optional(open_blocks.back())});
        }
        std::ranges::for_each(code.substr(closers), follow_brace);
        is_unfinished = std::string_view(";{}:").find(code.back()) == std::string_view::npos;
    }
}

const Outline::Statement* Outline::parent_of(const Statement& statement) const {
    return statement.parent ? &statements_[*statement.parent] : nullptr;
}

const Outline::Statement* Outline::at(std::size_t line) const {
    const auto next = std::ranges::upper_bound(statements_, line, {}, &Statement::line);
    return next == statements_.begin() ? nullptr : &*std::prev(next);
}

const Outline::Statement* Outline::function_of(const Statement& statement) const {
    const Statement* outermost = nullptr;
    for (const Statement* one = &statement; one != nullptr && !opens_scope(*one);
         one = parent_of(*one)) {
        outermost = one;
    }
    const bool has_body = outermost != nullptr && after(outermost->code, "(") &&
                          (outermost->opens_block() || outermost->code.ends_with('}'));
    return has_body ? outermost : nullptr;
}

const Outline::Statement* Outline::find_class(std::string_view name) const {
    const auto found = std::ranges::find(statements_, name, class_opened_by);
    return found != statements_.end() && !name.empty() ? &*found : nullptr;
}

const Outline::Statement* Outline::find_function(std::string_view name) const {
    const auto found = std::ranges::find_if(statements_, [&](const Statement& one) {
        return unqualified(one.name()) == unqualified(name) && function_of(one) == &one &&
               (name == unqualified(name) || function_name_of(one) == name);
    });
    return found != statements_.end() ? &*found : nullptr;
}

std::string Outline::function_name_of(const Statement& statement) const {
    const Statement* head = function_of(statement);
    if (head == nullptr) {
        return {};
    }
    const Statement* scope = parent_of(*head);
    const std::string owner(scope != nullptr ? class_opened_by(*scope) : "");
    return (owner.empty() ? "" : owner + "::").append(head->name());
}

}  // namespace highwater::embedded
