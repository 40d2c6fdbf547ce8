#include "visualizer/layout/message_names.hpp"

#include <algorithm>

#include "visualizer/text/names.hpp"
#include "visualizer/text/part_words.hpp"

namespace highwater::layout {

std::string name_of_messages(std::span<const trace::Id> messages) {
    const auto breaks_range = [](trace::Id one, trace::Id next) { return next != one + 1; };
    if (messages.size() > 1 &&
        std::ranges::adjacent_find(messages, breaks_range) == messages.end()) {
        return words::from_to(messages.front(), messages.back());
    }
    if (constexpr std::size_t longest_list = 3; messages.size() > longest_list) {
        return words::messages(std::ssize(messages));
    }
    std::string names;
    for (const trace::Id message : messages) {
        names += (names.empty() ? "" : ", ") + text::message_name(message);
    }
    return names;
}

}  // namespace highwater::layout
