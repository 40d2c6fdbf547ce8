#include "highwater/net/selector.hpp"

#include <algorithm>
#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>

#include "highwater/loop/error.hpp"

namespace highwater::net {

struct Selector::Reactor {
    asio::io_context context{/*concurrency_hint=*/1};
    // Without the guard, waiting returns at once when no socket is watched.
    asio::executor_work_guard<asio::io_context::executor_type> guard{context.get_executor()};
    // Asio opens its epoll descriptor for the first timer or socket. If that fails, it is now.
    asio::steady_timer first_user{context};
};

Selector::Selector() : reactor_(std::make_unique<Reactor>()) {}

Selector::~Selector() = default;

asio::io_context& Selector::context() const { return reactor_->context; }

Selector::Key Selector::add(std::function<void()> close) {
    keys_.emplace(++last_key_, std::move(close));
    return last_key_;
}

void Selector::select(std::optional<std::chrono::nanoseconds> timeout) {
    if (timeout) {
        // Asio adds it to the clock, which the longest timers would overflow.
        context().run_one_for(std::min<std::chrono::nanoseconds>(*timeout, std::chrono::days(1)));
    } else {
        context().run_one();
    }
    select_now();
}

void Selector::select_now() { reactor_->context.poll(); }

// Java's Selector.wakeup, from any thread. Asio stops waiting when it is given something to run.
void Selector::wake() const {
    asio::post(context(), [] {});
}

// Netty: NioEventLoop.processSelectedKeys. Asio reports a socket's writing before its reading.
void Selector::process_selected() {
    for (const Selected& selected : selected_) {
        try {
            if (keys_.contains(selected.key)) {
                selected.work(selected.error);
            }
        } catch (...) {
            warn("serving a socket threw", std::current_exception());
        }
    }
    selected_.clear();
}

// Netty: NioEventLoop.closeAll
void Selector::close_all() {
    while (!keys_.empty()) {
        keys_.extract(keys_.begin()).mapped()();
    }
}

}  // namespace highwater::net
