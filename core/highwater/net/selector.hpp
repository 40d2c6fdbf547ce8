#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

namespace asio {
class io_context;
}  // namespace asio

namespace highwater::net {

/// Internal: Java's Selector, made of Asio. Only the loop may call it, except for wake().
///
/// Asio would run a socket's handler the moment it is ready, and again as long as it stays so. Here
/// a handler only joins a list, so that a busy socket gets one turn a round and tasks get theirs.
class Selector {
public:
    /// Names something that is open on this loop. Never reused.
    using Key = std::uint64_t;

    Selector();
    ~Selector();
    Selector(const Selector&) = delete;
    Selector& operator=(const Selector&) = delete;

    [[nodiscard]] asio::io_context& context() const;

    /// `close` is called if the loop shuts down before the key is cancelled.
    [[nodiscard]] Key add(std::function<void()> close);
    void cancel(Key key) { keys_.erase(key); }

    /// A completion handler for Asio. `work(error)` runs in process_selected(), unless the key has
    /// been cancelled by then; so it may point at whatever owns the key.
    template <typename Work>
    [[nodiscard]] auto when_selected(Key key, Work work) {
        return [this, key, work](std::error_code error) {
            selected_.push_back({key, work, error});
        };
    }

    /// Blocks until a socket is ready, the timeout has passed, or wake() is called.
    void select(std::optional<std::chrono::nanoseconds> timeout);
    void select_now();
    void wake() const;

    void process_selected();
    void close_all();

private:
    struct Reactor;
    struct Selected {
        Key key = 0;
        std::function<void(std::error_code)> work;
        std::error_code error;
    };

    std::unique_ptr<Reactor> reactor_;
    std::map<Key, std::function<void()>> keys_;
    std::vector<Selected> selected_;
    Key last_key_ = 0;
};

}  // namespace highwater::net
