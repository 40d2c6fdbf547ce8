#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "highwater/channel/channel.hpp"

namespace highwater::lessons {

struct Order {
    Ref<ByteBuf> header;
    Ref<ByteBuf> body;
};

/// The orders that are still to be sent, oldest first. Only the event loop uses it.
class Outbox {
public:
    explicit Outbox(ByteBufAllocator allocator) : allocator_(std::move(allocator)) {}

    [[nodiscard]] bool is_empty() const { return orders_.empty(); }

    /// The oldest order, in new buffers. It stays in the outbox. Throws if there is none.
    [[nodiscard]] Order peek() const {
        const auto& [header, body] = orders_.at(0);
        on_peek(header);
        return {buffer_of(header), buffer_of(body)};
    }

    /// Removes the oldest order, if there is one.
    void pop() {
        if (!orders_.empty()) {
            orders_.pop_front();
            on_pop();
        }
    }

    void push(std::string header, std::string body) {
        orders_.emplace_back(std::move(header), std::move(body));
    }

    // For the viewer alone.
    std::function<void(const std::string& header)> on_peek = [](const std::string&) {};
    std::function<void()> on_pop = [] {};

private:
    [[nodiscard]] Ref<ByteBuf> buffer_of(const std::string& text) const {
        Ref<ByteBuf> buffer = allocator_.direct_buffer(std::ssize(text));
        buffer->write_string(text);
        return buffer;
    }

    ByteBufAllocator allocator_;
    std::deque<std::pair<std::string, std::string>> orders_;
};

/// The user event that tells the pump of new orders.
struct OutboxFilled {};

std::shared_ptr<ChannelHandler> make_pump(Outbox& outbox);

}  // namespace highwater::lessons
