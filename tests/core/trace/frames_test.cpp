#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <regex>
#include <string>
#include <vector>

namespace highwater::test {
namespace {

// A frame names the function that holds it, or the one that it is about to call. A function
// that exists only for the trace speaks for its caller.
TEST(Frames, EachInThePortNamesItsFunction) {
    const std::regex frame(R"re(trace::Frame \w+\("(\w+::(\w+))")re");
    int frames = 0;
    for (const char* folder : {"buffer", "channel", "handler", "loop"}) {
        for (const auto& file : std::filesystem::directory_iterator(
                 std::filesystem::path(HIGHWATER_SOURCE_DIR) / "core/highwater" / folder)) {
            std::ifstream in(file.path());
            std::string function;
            for (std::string line; std::getline(in, line);) {
                function = line.find_first_of(" /}") != 0 && !line.empty() ? line : function;
                std::smatch name;
                std::string next;
                if (line.find("Frame") == line.npos || !std::regex_search(line, name, frame)) {
                    continue;
                }
                ++frames;
                if (function.find(name.str(1) + "(") == function.npos &&
                    function.find("trace") == function.npos) {
                    std::getline(in, next);
                    EXPECT_THAT(next, testing::HasSubstr(name.str(2) + "(")) << file.path() << line;
                }
            }
        }
    }
    EXPECT_GT(frames, 25);
}

}  // namespace
}  // namespace highwater::test
