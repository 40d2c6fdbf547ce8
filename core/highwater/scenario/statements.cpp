#include "highwater/scenario/statements.hpp"

#include <algorithm>
#include <utility>

#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/text/scenario_words.hpp"
#include "highwater/text/trace_words.hpp"

namespace highwater::scenario {

std::optional<Statement> Statements::next() {
    while (at_ < line_end_ || start_line()) {
        if (line_end_ - at_ > limits::line_bytes) {
            at_ = line_end_;
            return Statement{.line = line_, .fault = words::line_too_long.fact(limits::line_bytes)};
        }
        if (Statement statement = take_statement(); !statement.typed.empty()) {
            return statement;
        }
    }
    if (open_comment_line_ != 0) {
        return Statement{.line = std::exchange(open_comment_line_, 0),
                         .fault = words::open_comment};
    }
    return std::nullopt;
}

bool Statements::start_line() {
    if (at_ == text_.size()) {
        return false;
    }
    if (line_++ > 0) {
        at_ += text_.substr(at_).starts_with("\r\n") ? 2U : 1U;
    } else if (text_.starts_with("\xEF\xBB\xBF")) {
        at_ = 3;
    }
    line_end_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
    return true;
}

Statement Statements::take_statement() {
    Statement statement{.line = line_};
    while (at_ < line_end_ && !take_comment() && !take(";")) {
        const Letter letter = first_letter(text_.substr(at_, line_end_ - at_));
        if (letter.plain == '}' && !statement.typed.empty()) {
            break;
        }
        statement.offset = statement.typed.empty() ? at_ : statement.offset;
        at_ += letter.bytes;
        if (letter.plain != ' ' && letter.plain != Letter::invisible) {
            statement.typed = text_.substr(statement.offset, at_ - statement.offset);
        }
        if (letter.plain == '{' || letter.plain == '}') {
            break;
        }
    }
    return statement;
}

bool Statements::take_comment() {
    if (open_comment_line_ == 0 && (take("#") || take("//"))) {
        at_ = line_end_;
        return true;
    }
    if (open_comment_line_ == 0 && !take("/*")) {
        return false;
    }
    open_comment_line_ = open_comment_line_ == 0 ? line_ : open_comment_line_;
    for (; at_ < line_end_; ++at_) {
        if (take("*/")) {
            open_comment_line_ = 0;
            break;
        }
    }
    return true;
}

bool Statements::take(std::string_view mark) {
    std::size_t end = at_;
    for (const char wanted : mark) {
        const Letter letter =
            end < line_end_ ? first_letter(text_.substr(end, line_end_ - end)) : Letter{};
        if (letter.plain != wanted) {
            return false;
        }
        end += letter.bytes;
    }
    at_ = end;
    return true;
}

}  // namespace highwater::scenario
