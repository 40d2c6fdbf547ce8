#include "visualizer/text/java_frames.hpp"

#include <algorithm>

#include "visualizer/text/names.hpp"

namespace highwater::text {

bool is_java_frame(std::string_view frame) {
    return frame.ends_with(')') && frame.find('.') < frame.find('(') &&
           frame.find("::") == std::string_view::npos;
}

bool is_of_a_jvm(const trace::Tables& tables) {
    return tables.frames.size() > 1 && is_java_frame(tables.name(tables.frames[1].function));
}

bool is_library_frame(std::string_view frame) {
    const std::string_view root = frame.substr(0, frame.find('.'));
    return root == "java" || root == "jdk" || root == "sun" || root == "highwater" ||
           frame.find("io.netty.") != std::string_view::npos;
}

std::string_view without_package(std::string_view frame) {
    if (!is_java_frame(frame)) {
        return frame;
    }
    const std::string_view type = frame.substr(0, frame.rfind('.', frame.find('(')));
    return frame.substr(type.rfind('.') + 1);
}

std::vector<std::string> frames_of(const trace::Tables& tables, std::uint32_t frame) {
    constexpr std::size_t deepest = 64;
    std::vector<std::string> frames;
    for (; frame != 0 && frames.size() < deepest; frame = tables.frames.at(frame).caller) {
        frames.push_back(one_line(tables.name(tables.frames.at(frame).function)));
    }
    return frames;
}

std::string few_calls(std::span<const std::string> frames) {
    constexpr std::size_t few = 3;
    std::string calls;
    for (const std::string& frame : frames.first(std::min(frames.size(), few))) {
        calls.append(calls.empty() ? "" : ", from ").append(without_package(frame));
    }
    return calls;
}

std::string call_in(const std::vector<std::string>& frames, std::string_view function) {
    const auto own = std::ranges::find_if(frames, [&](const std::string& frame) {
        return is_java_frame(frame) && frame.substr(0, frame.find('(')) == function;
    });
    return own != frames.end() ? std::string(without_package(*own)) : "";
}

std::string calls_from_site(const std::vector<std::string>& frames, std::string_view function) {
    const auto own = std::ranges::find_if(
        frames, [&](const std::string& frame) { return frame.starts_with(function); });
    if (own == frames.begin() || own == frames.end()) {
        return few_calls(frames);
    }
    return std::string(without_package(frames.front())) + ", under " + few_calls({own, 1});
}

}  // namespace highwater::text
