// No step of the journey, and nothing that Netty needs. A Java lambda keeps alive all that it
// mentions; a C++ one that captures `this` or `&context` keeps nothing. These make up for that.

#pragma once

#include <memory>
#include <utility>

namespace highwater {

/// Internal: a share in something's life. While code runs under one, the work that it leaves for
/// later can pick up a copy, with no help from that code. Each `Kind` has its own current one.
template <typename Kind>
class KeepAlive {
public:
    KeepAlive() = default;
    explicit KeepAlive(std::shared_ptr<void> kept) : kept_(std::move(kept)) {}

    /// The one that this thread is running under. It may be empty.
    [[nodiscard]] static KeepAlive current() { return is_in_use() ? *current_ : KeepAlive(); }
    [[nodiscard]] static bool is_in_use() { return current_ != nullptr; }

    /// Makes one current until the end of the block. An empty one changes nothing.
    class [[nodiscard]] Scope {
    public:
        explicit Scope(const KeepAlive& inner) : outer_(current_) {
            current_ = inner.kept_ ? &inner : outer_;
        }
        ~Scope() { current_ = outer_; }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        const KeepAlive* outer_;
    };

private:
    static inline constinit thread_local const KeepAlive* current_ = nullptr;

    std::shared_ptr<void> kept_;
};

/// Keeps a handler and its context. Every listener, task and timer takes the current one, so a
/// removed handler is freed only after all those that it started.
using HandlerLease = KeepAlive<struct OfHandler>;

/// Work that a loop has sent to a handler's own executor, and that may call back. The loop's
/// destructor waits for it.
using Errand = KeepAlive<struct OfLoop>;

}  // namespace highwater
