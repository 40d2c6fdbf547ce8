#include "visualizer/dump/loops.hpp"

#include <algorithm>
#include <initializer_list>
#include <limits>

#include "visualizer/dump/channels.hpp"
#include "visualizer/dump/containers.hpp"

namespace highwater::dump {
namespace {

/// Only what a closure has captured counts, and not all that a service's object can reach.
ObjectId channel_named_by(Object closure) {
    constexpr int deepest = 3;
    for (int depth = 0; depth < deepest && closure.is(Sort::other); ++depth) {
        for (const Object& captured : parts_of(closure)) {
            if (const ObjectId channel = owner_of(captured); channel != 0) {
                return channel;
            }
        }
        closure = closure.first_of({"task", "this$1", "this$0"});
    }
    return 0;
}

Object buffer_captured_by(const Object& closure) {
    for (const Object& captured : parts_of(closure)) {
        if (captured.is(Sort::buffer) || captured.is(Object::Shape::primitives)) {
            return captured;
        }
    }
    return {};
}

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
}

bool is_the_platforms(const JavaFrame& frame) {
    return is_among(std::string_view(frame.type).substr(0, frame.type.find('.') + 1),
                    {"java.", "javax.", "jdk.", "sun.", "kotlin.", "scala."}) ||
           frame.type.starts_with("com.sun.");
}

std::optional<trace::WaitCause> wait_in(const JavaFrame& top, bool is_called_by_netty) {
    if (top.type == "java.lang.Thread" && top.method.starts_with("sleep")) {
        return trace::WaitCause::sleep;
    }
    if (top.method == "park" ||
        (top.type == "java.lang.Object" && top.method.starts_with("wait"))) {
        return trace::WaitCause::signal;
    }
    const bool is_on_a_socket =
        is_among(top.method, {"poll", "connect0", "read0", "write0", "socketRead0", "socketWrite0",
                              "socketConnect", "lookupAllHostAddr"}) &&
        (is_among(top.type, {"sun.nio.ch.Net", "sun.nio.ch.SocketDispatcher"}) ||
         top.type.starts_with("java.net."));
    // Netty's own sockets never block.
    return is_on_a_socket && !is_called_by_netty ? std::optional(trace::WaitCause::other)
                                                 : std::nullopt;
}

}  // namespace

Queued& Queued::operator+=(const Queued& other) {
    messages += other.messages;
    write_tasks += other.write_tasks;
    others += other.others;
    return *this;
}

TaskQueue task_queue_of(const Object& executor) {
    TaskQueue queue;
    std::unordered_map<ObjectId, Scales> scales;
    queue.tasks = for_each_in(executor["taskQueue"], [&](const Object& task) {
        const bool is_write = task.is(Sort::write_task);
        const ObjectId channel = is_write ? owner_of(task["ctx"]) : channel_named_by(task);
        if (channel == 0) {
            return;
        }
        Queued& queued = queue.by_channel[channel];
        if (const Object message = is_write ? task["msg"] : buffer_captured_by(task);
            is_write || message) {
            // The sign bit asks for a flush.
            const std::int64_t size = is_write ? task.number("size").value_or(0) : 0;
            queued.messages.add(scales[channel].weigh(message),
                                size & std::numeric_limits<std::int32_t>::max());
            queued.write_tasks += is_write ? 1 : 0;
        } else {
            ++queued.others;
        }
    });
    return queue;
}

Activity activity_of(const Object& thread, const std::vector<JavaFrame>& stack,
                     std::string_view netty) {
    // The bits are JVMTI's.
    constexpr std::int64_t with_timeout = 0x20;
    constexpr std::int64_t blocked_on_monitor = 0x400;
    const auto caller = std::ranges::find_if_not(stack, is_the_platforms);
    if (caller != stack.end() && caller->type.starts_with(netty) &&
        is_among(caller->method,
                 {"select", "epollWait", "epollWait0", "epollBusyWait", "epollBusyWait0",
                  "keventWait", "ioUringEnter", "takeTask", "blockingReadOnEventFd"})) {
        return {.is_asleep = true, .wait = {}};
    }
    const auto own = std::ranges::find_if(stack, [&](const JavaFrame& frame) {
        return !is_the_platforms(frame) && !frame.type.starts_with(netty);
    });
    const std::int64_t status =
        (thread.has("threadStatus") ? thread : thread["holder"]).number("threadStatus").value_or(0);
    return {.wait = (status & blocked_on_monitor) != 0 ? trace::WaitCause::other
                    : stack.empty()                    ? std::nullopt
                                                       : wait_in(stack.front(), caller != own),
            .is_timed = (status & with_timeout) != 0,
            .site = own != stack.end() ? &*own : nullptr};
}

}  // namespace highwater::dump
