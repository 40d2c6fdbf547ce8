#pragma once

#include <optional>
#include <string_view>

#include "highwater/channel/release.hpp"
#include "highwater/text/fact.hpp"

namespace highwater::scenario {

/// Internal: a Netty version as someone typed it, and the release of the port that stands for it.
struct TypedRelease {
    const Release* model = nullptr;
    /// Says which model was chosen. Nothing if the version is that very one.
    std::optional<text::Fact> note;
};

/// Takes lower-case text such as "4.1.100.final", "v4.2" or "netty-all-4.1.x". Nothing if it is no
/// version of Netty.
[[nodiscard]] std::optional<TypedRelease> typed_release(std::string_view word);

}  // namespace highwater::scenario
