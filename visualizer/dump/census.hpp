#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "visualizer/dump/channels.hpp"
#include "visualizer/dump/holdings.hpp"
#include "visualizer/dump/loops.hpp"
#include "visualizer/dump/netty_copy.hpp"

namespace highwater::dump {

/// The living loops and channels of a dump. A dump taken at an OutOfMemoryError has dead ones too.
class Census {
public:
    struct Loop {
        Object executor;
        Settled<std::string> name;
        Settled<TaskQueue> queue;
    };

    struct Channel {
        Object object;  ///< False if the dump was cut off before it.
        Object buffer;  ///< False if it is closed, or likewise.
        bool is_detached = false;
        Settled<Settings> settings;
        Settled<Entries> entries;
        Settled<std::vector<Handler>> handlers;
        /// All that charge it, wherever they are.
        std::vector<ObjectId> counted_queues;
        std::int64_t write_tasks = 0;  ///< In queues or not.
    };

    explicit Census(Heap& heap);

    /// Works out what it can with the objects at hand, and so asks for the rest.
    void look();

    std::map<ObjectId, Loop> loops;
    std::map<ObjectId, Channel> channels;
    std::unordered_map<const Class*, Settled<NettyCopy>> copies;  ///< By their AbstractChannel.
    Queues queues;

private:
    void add_channel(ObjectId id);
    void look_at(ObjectId id, Channel& channel);

    Heap& heap_;
    std::unordered_map<ObjectId, Object> buffers_;  // By channel.
    std::unordered_map<ObjectId, std::int64_t> write_tasks_;
    std::unordered_map<ObjectId, std::vector<ObjectId>> counted_queues_;
};

}  // namespace highwater::dump
