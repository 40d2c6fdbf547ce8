#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "visualizer/dump/scales.hpp"

// The writes that handlers keep. The agent's Holdings.java looks in the same places.
namespace highwater::dump {

/// A queue in one of a handler's fields, or of one of its HTTP/2 streams.
struct Share {
    std::string name;
    std::vector<ObjectId> queues;
};

struct Handler {
    std::string name;
    ObjectId executor = 0;  ///< Zero for the channel's loop.
    std::vector<Share> shares;
    bool may_hold_more = false;  ///< It has a field that leads further than we go.
};

/// From head to tail. It finds the queues, and Queues weighs them.
[[nodiscard]] std::vector<Handler> handlers_of(const Object& channel);

/// The id of the channel that a PendingWriteQueue or a coalescing queue charges, or zero.
[[nodiscard]] ObjectId charged_by(const Object& queue);

/// Each queue is weighed once, though thousands of channels may have it in common.
class Queues {
public:
    explicit Queues(Heap& heap) : heap_(heap) {}

    void meet(ObjectId queue, ObjectId channel, bool is_unwritable);
    /// Once after each reading.
    void weigh_all();

    /// Of one that is shared, a channel gets only the writes that have its promises.
    [[nodiscard]] Charged held_for(ObjectId queue, ObjectId channel) const;
    [[nodiscard]] bool is_whole(ObjectId queue) const {
        return queues_.at(queue).contents.is_whole();
    }
    /// False for a collection of a sort that we do not know, or whose elements we do not count.
    [[nodiscard]] bool is_known(ObjectId queue) const;

private:
    struct Contents {
        Charged all;
        Charged others;              ///< The elements with no buffer and no promise.
        bool weighs_others = false;  ///< It is a queue, and its channel is unwritable.
        std::unordered_map<ObjectId, Charged> by_promises_channel;
        bool is_known = true;
        bool is_of_queues = false;  ///< As a global traffic shaper has one for each channel.
    };

    struct Queue {
        Settled<Contents> contents;
        ObjectId first_channel = 0;
        bool is_shared = false;
        bool is_backed_up = false;  ///< Its channel is unwritable.

        /// Only then are other things than buffers taken for writes.
        [[nodiscard]] bool is_backlog() const { return contents->weighs_others && !is_shared; }
    };

    [[nodiscard]] static Contents contents_of(const Object& queue, bool is_backed_up);
    static void add_collection(const Object& collection, bool is_backed_up, Scales& scales,
                               Contents& contents);
    static void add(const Object& element, Scales& scales, Contents& contents);

    Heap& heap_;
    std::unordered_map<ObjectId, Queue> queues_;
};

}  // namespace highwater::dump
