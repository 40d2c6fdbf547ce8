#include <cstddef>
#include <string>
#include <string_view>

#include "lessons/harness/note.hpp"
#include "lessons/harness/program.hpp"

// The exercise's solution itself.
#include "lessons/04-encoders/exercise/solution.cpp"  // NOLINT(bugprone-suspicious-include)

namespace highwater::lessons {
namespace {

std::string in_hex(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string hex;
    for (const char byte : bytes) {
        const auto value = static_cast<unsigned char>(byte);
        hex += {' ', digits[value / 16], digits[value % 16]};
    }
    return hex.substr(1);
}

void note_fields(std::string_view frame) {
    Note("magic").show(in_hex(frame.substr(0, 2)));
    Note("version").show(in_hex(frame.substr(2, 1)));
    Note("type").show(in_hex(frame.substr(3, 1)));
    Note("length").show(in_hex(frame.substr(4, 4)));
    Note("body").show(std::string(frame.substr(header_bytes)));
}

}  // namespace

void framed_request(Program& program) {
    sim::Simulation& sim = program.start();
    const sim::Connection peer =
        sim.connect({.init = [](Channel& channel) { add_frame_encoders(channel.pipeline()); }});

    sim.step("write and flush a Request");
    sim.on("loop", [&] {
        const Ref<Request> request = make_ref<Request>();
        request->json = R"({"id":7})";
        peer.channel.write_and_flush(request);
        note_fields(peer.socket.accepted_bytes());
    });
}

}  // namespace highwater::lessons
