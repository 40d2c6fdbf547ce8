#include "visualizer/dump/holdings.hpp"

#include <fmt/core.h>

#include "visualizer/dump/channels.hpp"
#include "visualizer/dump/containers.hpp"

namespace highwater::dump {
namespace {

bool is_counted_queue(const Object& object) {
    return object.is(Sort::write_queue) || object.is(Sort::byte_queue);
}

bool is_sendable(const Object& object) { return object.is(Sort::buffer) || object.is(Sort::file); }

/// What HTTP/2's flow controller holds back, stream by stream.
void add_streams(const Object& handler, std::vector<Share>& shares) {
    constexpr int most_decorators = 6;
    Object encoder = handler["encoder"];
    for (int depth = 0; depth < most_decorators && !encoder.has("connection"); ++depth) {
        encoder = encoder["delegate"];
    }
    for_each_in(encoder["connection"]["streamMap"], [&](const Object& stream) {
        Share share{fmt::format("stream {}", stream.number("id").value_or(0)), {}};
        for_each_in(stream["properties"]["values"], [&](const Object& state) {
            for_each_in(state["pendingWriteQueue"], [&](const Object& frame) {
                if (is_counted_queue(frame["queue"])) {
                    share.queues.push_back(frame.id_in("queue"));
                }
            });
        });
        if (!share.queues.empty()) {
            shares.push_back(std::move(share));
        }
    });
}

void look_into(const Object& object, std::string_view netty, Handler& handler) {
    if (object.is(Sort::http2_handler)) {
        add_streams(object, handler.shares);
    }
    for (std::size_t index = 0; object.is(Object::Shape::instance) && index < object.size();
         ++index) {
        const Class::Slot& slot = object.type()->layout.value().slots[index];
        // Netty's other fields hold what was read, or nothing.
        const bool is_nettys = slot.declarer->name().starts_with(netty);
        const bool is_for_writes = slot.name == "messagesQueue" || slot.name == "channelQueues" ||
                                   slot.name == "currentWrite" ||
                                   (slot.name == "queue" && object.has("ctx"));
        const Object value = is_nettys && !is_for_writes && !slot.name.starts_with("pending")
                                 ? Object()
                                 : object.at(index);
        if (is_counted_queue(value) ||
            (is_nettys ? value && is_for_writes : value.is(Sort::container))) {
            handler.shares.push_back({std::string(slot.name), {value.id()}});
        } else if (!is_nettys && value.type() != nullptr) {
            const std::string_view type = value.type()->name();
            handler.may_hold_more =
                handler.may_hold_more || value.is(Sort::buffer) ||
                (value.is(Sort::other) && !type.starts_with("java.") && !type.starts_with(netty));
        }
    }
}

}  // namespace

std::vector<Handler> handlers_of(const Object& channel) {
    std::vector<Handler> handlers;
    for (const Object& context : contexts_of(channel)) {
        const Object object = context["handler"];
        Handler& handler = handlers.emplace_back();
        handler.name = context.has("handler") ? object.simple_name()
                       : handlers.size() == 1 ? "head"
                                              : "tail";
        handler.executor = context.first_of({"executor", "childExecutor"}).id();
        if (const Class* netty = netty_of(channel)) {
            look_into(object, package_of(*netty), handler);
            look_into(object["outboundHandler"], package_of(*netty), handler);
        }
    }
    return handlers;
}

ObjectId charged_by(const Object& queue) {
    return owner_of(
        (queue.has("tracker") ? queue["tracker"] : queue).first_of({"pipeline", "buffer"}));
}

void Queues::meet(ObjectId queue, ObjectId channel, bool is_unwritable) {
    Queue& met =
        queues_.try_emplace(queue, Queue{.contents = {}, .first_channel = channel}).first->second;
    met.is_shared = met.is_shared || met.first_channel != channel;
    met.is_backed_up = is_unwritable;
}

void Queues::weigh_all() {
    for (auto& each : queues_) {
        each.second.contents.get(
            heap_, [&] { return contents_of(heap_.find(each.first), each.second.is_backed_up); });
    }
}

Charged Queues::held_for(ObjectId queue, ObjectId channel) const {
    const Queue& found = queues_.at(queue);
    if (!found.is_shared && !found.contents->is_of_queues) {
        Charged all = found.contents->all;
        return all += found.is_backlog() ? found.contents->others : Charged{};
    }
    const auto own = found.contents->by_promises_channel.find(channel);
    return own != found.contents->by_promises_channel.end() ? own->second : Charged{};
}

bool Queues::is_known(ObjectId queue) const {
    const Queue& found = queues_.at(queue);
    const Contents& contents = *found.contents;
    return contents.is_known && (contents.others.load.messages == 0 ||
                                 contents.all.load.messages > 0 || found.is_backlog());
}

Queues::Contents Queues::contents_of(const Object& queue, bool is_backed_up) {
    Contents contents;
    Scales scales;
    if (queue.is(Sort::write_queue)) {
        for_each_node(queue["head"], [&](const Object& write) {
            contents.all.add(scales.weigh(write["msg"]), write.number("size").value_or(0));
        });
    } else if (queue.is(Sort::byte_queue)) {
        const bool is_counted = queue.id_in("tracker") != 0;
        for_each_in(queue.number("readableBytes") > 0 ? queue["bufAndListenerPairs"] : Object(),
                    [&](const Object& each) {
                        if (each.is(Sort::buffer)) {
                            contents.all.add(size_of(each), is_counted ? size_of(each) : 0);
                        }
                    });
    } else if (queue.is(Sort::container)) {
        add_collection(queue, is_backed_up, scales, contents);
    } else {
        add(queue, scales, contents);
    }
    return contents;
}

/// A handler may point at a cache of millions, so its first few elements decide whether to go on.
void Queues::add_collection(const Object& collection, bool is_backed_up, Scales& scales,
                            Contents& contents) {
    // A dump does not say which interfaces a class has.
    const std::string_view name = collection.simple_name();
    contents.weighs_others = is_backed_up && (name.ends_with("Queue") || name.ends_with("Deque") ||
                                              name == "LinkedList");
    Contents few;
    for (const Object& element : parts_of(collection)) {
        contents.is_of_queues = contents.is_of_queues || element.has("messagesQueue");
        add(element, scales, few);
    }
    if (few.all.load.messages == 0 && !contents.weighs_others && !contents.is_of_queues) {
        contents.others = few.others;
        contents.is_known = is_of_a_known_sort(collection);
        return;
    }
    scales = {};
    const Visitor add_write = [&](const Object& write) { add(write, scales, contents); };
    const Visitor add_queue = [&](const Object& holder) {
        for_each_in(holder["messagesQueue"], add_write);
    };
    contents.is_known =
        for_each_in(collection, contents.is_of_queues ? add_queue : add_write).has_value();
}

/// An element counts if it is a buffer, or has a buffer or a promise in a field.
void Queues::add(const Object& element, Scales& scales, Contents& contents) {
    Object message = is_sendable(element) ? element : Object();
    Object promise;
    if (element.is(Sort::other) || element.is(Object::Shape::references)) {
        for (const Object& part : parts_of(element)) {
            message = is_sendable(part) ? part : message;
            promise = part.is(Sort::promise) ? part : promise;
        }
    }
    if (!message && !promise) {
        contents.others.add(contents.weighs_others ? scales.weigh(element) : 0, 0);
        return;
    }
    message = message ? message : element.first_of({"msg", "toSend"});
    const std::int64_t bytes = scales.weigh(message ? message : element);
    contents.all.add(bytes, 0);
    if (promise) {
        contents.by_promises_channel[owner_of(promise)].add(bytes, 0);
    }
}

}  // namespace highwater::dump
