#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "highwater/trace/event.hpp"

namespace highwater::trace {

/// Gives each distinct text one row in a table of names.
class NameIndex {
public:
    NameId intern(std::string_view text, std::vector<std::string>& names) {
        if (const auto found = ids_.find(text); found != ids_.end()) {
            return found->second;
        }
        const auto id = static_cast<NameId>(names.size());
        names.emplace_back(text);
        ids_.emplace(text, id);
        return id;
    }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::unordered_map<std::string, NameId, Hash, std::equal_to<>> ids_{{"", 0}};
};

}  // namespace highwater::trace
