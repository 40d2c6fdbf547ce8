#include "visualizer/embedded/netty_names.hpp"

#include <map>
#include <utility>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"

namespace highwater::embedded {
namespace {

using NettyNames = std::map<std::string_view, std::string_view>;

NettyNames read_comments() {
    NettyNames names;
    for (const BuiltInFile& file : use<Storage>().built_in()) {
        std::string_view netty;
        for (const std::string_view line :
             split(file.name.ends_with(".cpp") ? file.bytes : "", '\n')) {
            if (const auto comment = after(line, "// Netty: ")) {
                netty = before(*comment, ". ");
            } else if (!line.starts_with("//") && !netty.empty()) {
                const std::string_view head = before(line, "(");
                names.emplace(head.substr(head.find_last_of(" *&") + 1), std::exchange(netty, {}));
            }
        }
    }
    return names;
}

}  // namespace

std::string_view netty_name_of(std::string_view function) {
    static const NettyNames names = read_comments();
    const auto found = names.find(function);
    return found != names.end() ? found->second : "";
}

}  // namespace highwater::embedded
