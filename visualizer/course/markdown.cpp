#include "visualizer/course/markdown.hpp"

#include <md4c-html.h>
#include <md4c.h>

#include <map>
#include <optional>
#include <utility>

#include "visualizer/base/strings.hpp"

namespace highwater::course::markdown {
namespace {

using Kind = Block::Kind;

std::string_view view_of(const MD_ATTRIBUTE& attribute) { return {attribute.text, attribute.size}; }

/// md4c knows the entities only in its HTML renderer, which escapes four characters again.
std::string character_of(std::string_view entity) {
    static const std::map<std::string_view, std::string> escaped{
        {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}};
    std::string html;
    md_html(
        entity.data(), static_cast<MD_SIZE>(entity.size()),
        [](const MD_CHAR* chars, MD_SIZE size, void* out) {
            static_cast<std::string*>(out)->append(chars, size);
        },
        &html, 0, 0);
    const std::string_view character = before(after(html, "<p>").value_or(""), "</p>");
    if (const auto found = escaped.find(character); found != escaped.end()) {
        return found->second;
    }
    return std::string(character.starts_with("&amp;") ? entity : character);
}

std::string last_word_of(const std::string& text) {
    return text.substr(text.find_last_of(" (") + 1);
}

/// Marks the bold, italic or code that ends `spans`, or else their last word.
void mark_last_words(Text& spans, std::optional<text::Part> part) {
    for (const auto style : {&Span::strong, &Span::emphasis, &Span::code}) {
        if (spans.back().*style) {
            for (auto span = spans.rbegin(); span != spans.rend() && *span.*style; ++span) {
                span->part = part;
            }
            return;
        }
    }
    Span word = spans.back();
    word.text = last_word_of(word.text);
    word.part = part;
    spans.back().text.resize(spans.back().text.size() - word.text.size());
    if (spans.back().text.empty()) {
        spans.pop_back();
    }
    spans.push_back(std::move(word));
}

class Flattener {
public:
    std::vector<Node> take() { return std::move(nodes_); }

    // The types are md4c's to add to, so these two switches need not name them all.
    void enter(int type, const void* detail) {
        switch (type) {
            case MD_BLOCK_QUOTE: ++quote_depth_; break;
            case MD_BLOCK_UL: next_number_.reset(); break;
            case MD_BLOCK_OL:
                next_number_ = static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start;
                break;
            case MD_BLOCK_LI:
                begin(Kind::item).marker =
                    next_number_ ? std::to_string((*next_number_)++) + "." : "•";
                break;
            case MD_BLOCK_P:
                if (!in_empty_item()) {
                    begin(quote_depth_ > 0 ? Kind::aside : Kind::paragraph);
                }
                break;
            case MD_BLOCK_H:
                begin(Kind::heading);
                nodes_.back().heading_level = static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level;
                break;
            case MD_BLOCK_CODE:
                begin_code(*static_cast<const MD_BLOCK_CODE_DETAIL*>(detail));
                break;
            case MD_BLOCK_HTML:
                nodes_.emplace_back();
                in_html_block_ = true;
                break;
            case MD_BLOCK_TABLE: begin(Kind::table); break;
            case MD_BLOCK_TR: block().rows.emplace_back(); break;
            case MD_BLOCK_TH:
            case MD_BLOCK_TD: block().rows.back().emplace_back(); break;
            default: break;
        }
    }

    void leave(MD_BLOCKTYPE type) {
        quote_depth_ -= type == MD_BLOCK_QUOTE ? 1 : 0;
        in_html_block_ = false;
    }

    void set_span(int type, const void* detail, bool on) {
        switch (type) {
            case MD_SPAN_STRONG: style_.strong = on; break;
            case MD_SPAN_EM: style_.emphasis = on; break;
            case MD_SPAN_CODE: style_.code = on; break;
            case MD_SPAN_A:
                style_.link = on ? without_entities(
                                       view_of(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href))
                                 : "";
                break;
            case MD_SPAN_IMG:
                block().kind = Kind::picture;
                block().file = view_of(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src);
                break;
            default: break;
        }
    }

    void add(MD_TEXTTYPE type, std::string_view text) {
        if (in_html_block_) {
            nodes_.back().html += text;
        } else if (block().kind == Kind::code) {
            block().code += text;
        } else if (type == MD_TEXT_HTML) {
            add_inline_html(text);
        } else if (type == MD_TEXT_ENTITY) {
            add_words(character_of(text));
        } else {
            add_words(type == MD_TEXT_SOFTBR || type == MD_TEXT_BR ? " " : text);
        }
    }

private:
    Block& block() { return nodes_.back().block; }

    Text& words() {
        return block().kind == Kind::table ? block().rows.back().back() : block().text;
    }

    Block& begin(Kind kind) { return nodes_.emplace_back().block = {.kind = kind}; }

    /// The items of a list with blank lines in it hold a paragraph, and the others bare text.
    bool in_empty_item() {
        return !nodes_.empty() && block().kind == Kind::item && block().text.empty();
    }

    void begin_code(const MD_BLOCK_CODE_DETAIL& detail) {
        Block& code = begin(Kind::code);
        code.language = view_of(detail.lang);
        code.file = trimmed(after(view_of(detail.info), " ").value_or(""));
    }

    void add_words(std::string_view text) {
        Text& spans = words();
        const auto in_style = [this](const Span& span) {
            return span.strong == style_.strong && span.emphasis == style_.emphasis &&
                   span.code == style_.code && span.link == style_.link && !span.part;
        };
        if (spans.empty() || !in_style(spans.back())) {
            spans.push_back(style_);
        }
        spans.back().text += text;
    }

    /// A comment that runs over several lines arrives in pieces.
    void add_inline_html(std::string_view text) {
        inline_html_ += text == "\n" ? " " : text;
        if (!inline_html_.starts_with("<!--")) {
            add_words(std::exchange(inline_html_, {}));
        } else if (inline_html_.ends_with("-->")) {
            const std::string so_far = plain(words());
            const std::string_view comment = trimmed(before(*after(inline_html_, "<!--"), "-->"));
            nodes_.back().comments.push_back({last_word_of(so_far), std::string(comment)});
            if (comment.starts_with('@') && !words().empty()) {
                mark_last_words(words(), text::part_called(trimmed(comment.substr(1))));
            }
            inline_html_.clear();
        }
    }

    std::vector<Node> nodes_;
    Span style_;
    std::string inline_html_;
    std::optional<unsigned> next_number_;
    int quote_depth_ = 0;
    bool in_html_block_ = false;
};

Flattener& flattener(void* user_data) { return *static_cast<Flattener*>(user_data); }

}  // namespace

std::vector<Node> parse(std::string_view text) {
    text = text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
    const MD_PARSER parser{
        .flags = MD_FLAG_TABLES | MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_PERMISSIVEURLAUTOLINKS,
        .enter_block =
            [](MD_BLOCKTYPE type, void* detail, void* self) {
                flattener(self).enter(type, detail);
                return 0;
            },
        .leave_block =
            [](MD_BLOCKTYPE type, void*, void* self) {
                flattener(self).leave(type);
                return 0;
            },
        .enter_span =
            [](MD_SPANTYPE type, void* detail, void* self) {
                flattener(self).set_span(type, detail, true);
                return 0;
            },
        .leave_span =
            [](MD_SPANTYPE type, void* detail, void* self) {
                flattener(self).set_span(type, detail, false);
                return 0;
            },
        .text =
            [](MD_TEXTTYPE type, const MD_CHAR* chars, MD_SIZE size, void* self) {
                flattener(self).add(type, {chars, size});
                return 0;
            }};
    Flattener result;
    md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &result);
    return result.take();
}

std::string without_entities(std::string_view text) {
    constexpr std::string_view name_letters =
        "#0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    std::string result;
    while (!text.empty()) {
        const std::size_t end = text.find_first_not_of(name_letters, 1);
        const bool is_entity = text.front() == '&' && end != text.npos && text[end] == ';';
        const std::string_view piece = text.substr(0, is_entity ? end + 1 : 1);
        result += is_entity ? character_of(piece) : std::string(piece);
        text.remove_prefix(piece.size());
    }
    return result;
}

}  // namespace highwater::course::markdown
