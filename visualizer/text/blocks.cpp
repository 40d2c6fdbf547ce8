#include "visualizer/text/blocks.hpp"

namespace highwater::text {

std::string plain(const Text& text) {
    std::string result;
    for (const Span& span : text) {
        result += span.text;
    }
    return result;
}

}  // namespace highwater::text
