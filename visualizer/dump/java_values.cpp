#include "visualizer/dump/java_values.hpp"

#include <fmt/core.h>
#include <unistr.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

namespace highwater::dump {

std::string text_in(const Object& string) {
    const std::string_view bytes = (string.has("value") ? string["value"] : string).content();
    // From Java 9 on a String has bytes: Latin-1, or UTF-16 in the machine's order.
    const std::optional<std::int64_t> coder = string.number("coder");
    const std::size_t width = coder == 0 ? 1 : 2;
    std::vector<std::uint16_t> units;
    for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
        const auto unit = static_cast<std::uint16_t>(number_in(bytes.substr(at, width)));
        units.push_back(coder == 1 ? __builtin_bswap16(unit) : unit);
    }
    std::size_t length = 0;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> text(
        u16_to_u8(units.data(), units.size(), nullptr, &length), std::free);
    return text ? std::string(text.get(), text.get() + length) : "";
}

std::string address_in(const Object& address) {
    constexpr std::size_t long_address = 16;
    if (address.has("socketPath")) {
        return text_in(address["socketPath"]);
    }
    const Object host = address["holder"]["addr"];
    const std::int64_t port = address["holder"].number("port").value_or(0);
    if (host.has("holder6")) {
        const std::string_view bytes = host["holder6"]["ipaddress"].content();
        std::string groups;
        for (std::size_t at = 0; bytes.size() == long_address && at < bytes.size(); at += 2) {
            groups += fmt::format("{}{:x}", at > 0 ? ":" : "", number_in(bytes.substr(at, 2)));
        }
        return groups.empty() ? "" : fmt::format("[{}]:{}", groups, port);
    }
    const std::optional<std::int64_t> number = host["holder"].number("address");
    const auto bits = static_cast<std::uint32_t>(number.value_or(0));
    return number ? fmt::format("{}.{}.{}.{}:{}", bits >> 24U, bits >> 16U & 255U,
                                bits >> 8U & 255U, bits & 255U, port)
                  : "";
}

}  // namespace highwater::dump
