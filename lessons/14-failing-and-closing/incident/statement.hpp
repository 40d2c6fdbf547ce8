#pragma once

#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "highwater/handler/message_to_byte_encoder.hpp"
#include "highwater/sim/simulation.hpp"
#include "lessons/14-failing-and-closing/exercise/download.hpp"
#include "lessons/harness/note.hpp"

// The steps that the chapter's programs play, and the set-up that the tests share.
namespace highwater::lessons::statement {

inline constexpr ByteCount part_size = 1000;
inline constexpr ByteCount socket_size = 2000;

struct Part final : Message {
    explicit Part(std::string words) : text(std::move(words)) {}

    std::string text;  ///< Empty in a part that cannot be encoded.
};

class PartEncoder final : public MessageToByteEncoder<Part> {
    void encode(ChannelHandlerContext& /*context*/, const Part& part, ByteBuf& out) override {
        if (part.text.empty()) {
            throw std::invalid_argument("a field is null");
        }
        out.write_string(part.text);
    }
};

/// Where a service would log what goes wrong. The trace shows whether it was called.
struct ErrorLog final : ChannelHandler {
    void exception_caught(ChannelHandlerContext& /*context*/, const Cause& /*cause*/) override {}
};

inline std::string text_of(int number, ByteCount size = part_size) {
    std::string text = "part " + std::to_string(number);
    text.resize(static_cast<std::size_t>(size), '.');
    return text;
}

/// Parts count from 1, and `bad` is the one that cannot be encoded.
inline Parts parts(int count, int bad = 0, ByteCount size = part_size) {
    Parts all;
    for (int number = 1; number <= count; ++number) {
        all.emplace_back(make_ref<Part>(number == bad ? "" : text_of(number, size)));
    }
    return all;
}

inline sim::Connection connect(sim::Simulation& sim,
                               const std::shared_ptr<ChannelHandler>& download,
                               ByteCount send_buffer_size = socket_size) {
    const auto init = [&](Channel& channel) {
        channel.pipeline().add_last("encoder", std::make_shared<PartEncoder>());
        channel.pipeline().add_last("download", download);
        channel.pipeline().add_last("log", std::make_shared<ErrorLog>());
    };
    return sim.connect({.socket = {.send_buffer_size = send_buffer_size}, .init = init});
}

using MakeDownload = std::shared_ptr<ChannelHandler> (*)(Parts parts, Report report);

/// Eight parts, for a client that reads one every 8 seconds.
inline void play_slow_client(sim::Simulation& sim, MakeDownload make) {
    sim.step("a client connects for 8 parts of 1,000 bytes");
    const auto report = [&sim](const Cause& cause) {
        const auto second = std::chrono::duration_cast<std::chrono::seconds>(sim.now()).count();
        Note("the download reports")
            .show((cause ? std::string(name_of(kind_of(cause))) : "success") + ", at second " +
                      std::to_string(second),
                  cause != nullptr);
    };
    const sim::Connection client = connect(sim, make(parts(8), report));
    for (int second = 0; second < 64; second += 8) {
        sim.step("from second " + std::to_string(second) + " to " + std::to_string(second + 8) +
                 ", the client reads 1,000 bytes");
        sim.run_for(std::chrono::seconds(8));
        sim.peer_read(client, part_size);
        sim.run();
    }
}

}  // namespace highwater::lessons::statement
